//! Sends SIGALRM when something is due, for `Timer::run()`.
//!
//! Each signal restarts PHP's socket timeouts and takes one of the few places in pcntl's queue. So
//! when something is due the alarm rings twice, and then not again until the next round.

use std::io;

use super::clock::system_now;
use crate::os::clock::Clock;
use crate::os::signal::Signal;
use crate::os::{SignalTimer, fork};
use crate::timer::{Nanos, Wake};

/// The first signal may land just before the script goes to sleep. The second, this much later, wakes it.
const SECOND_RING: Nanos = Nanos::from_millis(2);

pub(super) struct Alarm {
    /// On each clock, a timer for each of the two signals.
    steady: [SignalTimer; 2],
    wall: [SignalTimer; 2],
    /// When the reactor is due, and the times for which the timers are set because of it.
    due: Wake,
    armed: Wake,
    /// A signal came, or was lost, and no round followed.
    owes_round: bool,
    /// The least time between two rounds, and the steady time before which there is none.
    gap: Nanos,
    floor: Nanos,
    generation: u32,
}

impl Alarm {
    pub fn new(gap: Nanos) -> io::Result<Self> {
        let timer = |clock| SignalTimer::new(clock, Signal::SIGALRM as i32);
        Ok(Self {
            steady: [timer(Clock::Steady)?, timer(Clock::Steady)?],
            wall: [timer(Clock::Wall)?, timer(Clock::Wall)?],
            due: Wake::NEVER,
            armed: Wake::NEVER,
            owes_round: false,
            gap,
            floor: Nanos::ZERO,
            generation: fork::generation(),
        })
    }

    pub fn is_inherited(&self) -> bool {
        self.generation != fork::generation()
    }

    pub fn has_rung(&self) -> bool {
        self.armed.has_come(system_now())
    }

    /// Rings then, unless it has rung already.
    pub fn set(&mut self, due: Wake) {
        let due = if self.owes_round { Wake::AT_ONCE } else { due };
        if due != self.due && !self.has_rung() {
            self.arm(due);
        }
    }

    pub fn silence(&mut self) {
        self.arm(Wake::NEVER);
    }

    /// Once it is set again it rings soon, in place of a signal that led to no round.
    pub fn owe_round(&mut self) {
        self.owes_round = true;
        self.floor = self.floor.max(Clock::Steady.now() + SECOND_RING);
        self.silence();
    }

    /// Notes that a round begins, unless the gap since the last one is too short.
    pub fn allow_round(&mut self) -> bool {
        let now = Clock::Steady.now();
        let allowed = now >= self.floor;
        if allowed {
            (self.owes_round, self.floor) = (false, now + self.gap);
        }
        allowed
    }

    fn arm(&mut self, due: Wake) {
        let now = system_now();
        let armed = due.not_before(self.floor, now);
        let set = |[first, second]: &[SignalTimer; 2], before: Option<Nanos>, at: Option<Nanos>, now: Nanos| {
            if before.or(at).is_some() {
                first.set(at);
                second.set(at.map(|at| at.max(now).saturating_add(SECOND_RING)));
            }
        };
        set(&self.steady, self.armed.steady, armed.steady, now.steady);
        set(&self.wall, self.armed.wall, armed.wall, now.wall);
        (self.due, self.armed) = (due, armed);
    }
}
