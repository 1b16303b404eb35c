//! What a request keeps between calls: its timers and their drivers, its locks, deadline and jobs.
//!
//! All of it is thread-local, so each thread of a thread-safe PHP has its own, and [`end_request`]
//! puts it back as it was. None of it is dropped with its thread, when PHP is already gone.

pub mod alarm;
pub mod clock;
pub mod cron;
pub mod date;
pub mod deadline;
pub mod dispatch;
pub mod event_loop;
pub mod job;
pub mod locks;
pub mod stream;
pub mod timers;
mod wake;

use std::cell::RefCell;
use std::io;
use std::mem::{self, ManuallyDrop};

use crate::os;
pub use crate::timer::{Id, MAX_DELAY, MILLISECOND, Nanos, nanos_from_seconds, seconds_from_nanos};
use crate::zend::era;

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
    #[error("The lease ran out as soon as it was taken; its ttl is too short for this server")]
    LeaseRanOut,
    #[error("A system call failed: {}", os::describe(.0))]
    System(#[from] io::Error),
}

/// Borrowed only for steps that run no PHP.
type Local<T> = ManuallyDrop<RefCell<T>>;

const fn local<T>(value: T) -> Local<T> {
    ManuallyDrop::new(RefCell::new(value))
}

pub fn end_request() {
    // Releasing a value may be fatal, so everything is taken out before anything is released.
    let values = (stop_drivers(), timers::end_request());
    clock::end_request();
    locks::end_request();
    deadline::end_request();
    drop(values);
}

/// In a job's child: forgets what is the parent's, without releasing any of it.
fn disown() {
    mem::forget(stop_drivers());
    timers::disown();
}

fn stop_drivers() -> impl Sized {
    event_loop::end_request();
    // The jobs go first, since their pipes may send SIGALRM.
    (job::started::end_request(), alarm::end_request(), stream::end_request(), dispatch::end_request())
}
