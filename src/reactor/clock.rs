//! The time as timers see it, which a test may freeze.

use std::cell::Cell;

use crate::os::clock::Clock;
use crate::timer::{Nanos, Now, Wake};

pub struct ScriptClock {
    frozen: Cell<Option<Now>>,
    /// How far the steady time is ahead of the system's, so that it goes on from where it thawed.
    lead: Cell<Nanos>,
}

pub(super) fn system_now() -> Now {
    Now { steady: Clock::Steady.now(), wall: Clock::Wall.now() }
}

impl ScriptClock {
    pub(super) const fn new() -> Self {
        Self { frozen: Cell::new(None), lead: Cell::new(Nanos::ZERO) }
    }

    pub fn now(&self) -> Now {
        Now { steady: self.steady(), wall: self.wall() }
    }

    #[inline]
    pub fn steady(&self) -> Nanos {
        self.frozen.get().map_or_else(|| Clock::Steady.now().saturating_add(self.lead.get()), |now| now.steady)
    }

    pub fn wall(&self) -> Nanos {
        self.frozen.get().map_or_else(|| Clock::Wall.now(), |now| now.wall)
    }

    pub fn frozen(&self) -> Option<Now> {
        self.frozen.get()
    }

    pub(super) fn freeze_at(&self, now: Now) {
        self.frozen.set(Some(now));
    }

    pub(super) fn unfreeze(&self) {
        if let Some(now) = self.frozen.take() {
            self.lead.set(now.steady - Clock::Steady.now());
        }
    }

    /// The same wake-up on the system's clocks.
    pub(super) fn to_system(&self, wake: Wake) -> Wake {
        match self.frozen.get() {
            Some(now) if wake.has_come(now) => Wake::AT_ONCE,
            Some(_) => Wake::NEVER,
            None => Wake { steady: wake.steady.map(|at| at.saturating_sub(self.lead.get())), ..wake },
        }
    }

    pub(super) fn reset(&self) {
        self.frozen.set(None);
        self.lead.set(Nanos::ZERO);
    }
}
