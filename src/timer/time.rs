//! Times on two clocks.

use crate::os::{Nanos, SECOND};

/// 100 years of 365.25 days.
pub const MAX_DELAY: Nanos = Nanos::from_seconds(36_525 * 86_400);

/// `None` unless it is a delay from 0 to [`MAX_DELAY`].
pub fn nanos_from_seconds(seconds: f64) -> Option<Nanos> {
    let nanos = (seconds * SECOND.0 as f64).round();
    (seconds >= 0.0 && nanos <= MAX_DELAY.0 as f64).then_some(Nanos(nanos as i64))
}

pub fn seconds_from_nanos(nanos: Nanos) -> f64 {
    // In two parts, so that a timestamp is rounded only once.
    (nanos.0 / SECOND.0) as f64 + (nanos.0 % SECOND.0) as f64 / SECOND.0 as f64
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    /// Counts elapsed time, and is never set.
    Steady,
    /// Counts from 1970, and may be stepped either way.
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub clock: Clock,
    pub at: Nanos,
}

impl Moment {
    pub fn steady(at: Nanos) -> Self {
        Self { clock: Clock::Steady, at }
    }

    pub fn wall(at: Nanos) -> Self {
        Self { clock: Clock::Wall, at }
    }
}

/// One instant on both clocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Now {
    pub steady: Nanos,
    pub wall: Nanos,
}

impl Now {
    #[inline]
    pub fn on(self, clock: Clock) -> Nanos {
        match clock {
            Clock::Steady => self.steady,
            Clock::Wall => self.wall,
        }
    }

    /// Negative when the moment has passed.
    #[inline]
    pub fn until(self, moment: Moment) -> Nanos {
        moment.at.saturating_sub(self.on(moment.clock))
    }

    pub fn plus(self, nanos: Nanos) -> Self {
        Self { steady: self.steady.saturating_add(nanos), wall: self.wall.saturating_add(nanos) }
    }
}

/// When to wake up: as soon as either clock reaches its time. They can't be merged into one,
/// because the wall clock may be stepped in the meantime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wake {
    pub steady: Option<Nanos>,
    pub wall: Option<Nanos>,
}

impl Wake {
    pub const NEVER: Self = Self { steady: None, wall: None };
    pub const AT_ONCE: Self = Self::at(Nanos::ZERO);

    pub const fn at(steady: Nanos) -> Self {
        Self { steady: Some(steady), wall: None }
    }

    /// The earlier of the two on each clock.
    pub fn or(self, other: Self) -> Self {
        let earlier = |a: Option<Nanos>, b| a.into_iter().chain(b).min();
        Self { steady: earlier(self.steady, other.steady), wall: earlier(self.wall, other.wall) }
    }

    /// Put off until the steady time `floor`, where it is sooner.
    pub fn not_before(self, floor: Nanos, now: Now) -> Self {
        if floor <= now.steady {
            return self;
        }
        let floor = now.plus(floor - now.steady);
        Self { steady: self.steady.map(|at| at.max(floor.steady)), wall: self.wall.map(|at| at.max(floor.wall)) }
    }

    /// How long from `now`, if ever; zero once it has come.
    pub fn delay(self, now: Now) -> Option<Nanos> {
        let moments = [self.steady.map(Moment::steady), self.wall.map(Moment::wall)];
        moments.into_iter().flatten().map(|moment| now.until(moment).max(Nanos::ZERO)).min()
    }

    pub fn has_come(self, now: Now) -> bool {
        self.delay(now) == Some(Nanos::ZERO)
    }
}
