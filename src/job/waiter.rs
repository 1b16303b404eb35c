//! How a keeper sleeps. It is woken by SIGCONT, so it keeps the time even if someone stops it.

use std::io;
use std::os::fd::BorrowedFd;

use crate::os::SignalTimer;
use crate::os::clock::Clock;
use crate::os::signal::{self, Blocked, Catcher, Signal};
use crate::timer::Nanos;

/// It may be stopped just after it was woken, before it has set the timer anew.
const WAKE_AGAIN: Nanos = Nanos::from_millis(20);

pub(super) struct Waiter {
    timer: SignalTimer,
    catcher: Catcher,
}

/// From any thread of the keeper.
pub(super) fn wake() {
    signal::send_to_self(Signal::SIGCONT);
}

impl Waiter {
    pub fn new(at: Option<Nanos>) -> io::Result<Self> {
        let timer = SignalTimer::new(Clock::Boot, Signal::SIGCONT as i32)?;
        let waiter = Self { timer, catcher: Catcher::new([Signal::SIGCHLD, Signal::SIGCONT])? };
        waiter.wake_at(at);
        Ok(waiter)
    }

    /// The time is on the boot clock.
    pub fn wake_at(&self, at: Option<Nanos>) {
        self.timer.set_repeating(at, WAKE_AGAIN);
    }

    /// Also until a child ends, or one of these is readable.
    pub fn wait<'a>(&'a self, fds: [Option<BorrowedFd<'a>>; 3]) {
        let _ = self.catcher.wait(&Blocked::all(), fds.into_iter().flatten());
    }
}
