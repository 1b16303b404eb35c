//! What can go wrong with timers and their drivers.

use std::io;

use crate::os;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot add a timer: mexti.max_timers is {0}")]
    TooManyTimers(usize),
    #[error("Timer::{0}() cannot be called while timers are being run")]
    Nested(&'static str),
    #[error("Timer::{0}() needs the pcntl extension; Timer::loop() works without it")]
    NoPcntl(&'static str),
    #[error("Timer::advance() needs a frozen clock; call Timer::freeze() first")]
    NotFrozen,
    #[error("Timer::loop() would wait for ever on a frozen clock; use Timer::advance()")]
    Frozen,
    #[error("Timer::advance() cannot move on: timers keep setting others with no delay")]
    Livelock,
    #[error("The {0} has not been constructed")]
    NotConstructed(&'static str),
    #[error("A system call failed: {}", os::describe(.0))]
    System(#[from] io::Error),
}
