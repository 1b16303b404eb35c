//! Limits on how long the script, or a job's task, may run by the clock.
//!
//! At its limit the script gets a fatal error. It can't be an exception: unwinding from between
//! any two instructions frees values that were never set.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStringExt;

use crate::os::clock::Clock;
use crate::os::watchdog::{self, Notice, Watchdog};
use crate::os::{SignalTimer, fork, signal};
use crate::reactor::Error;
use crate::timer::{Nanos, seconds_from_nanos};
use crate::zend::{Result, engine, ini};

/// What messages call a job's limit, and a script's.
pub(super) const TIMEOUT: &str = "Timeout";
const DEADLINE: &str = "Deadline";

type Slot = ManuallyDrop<RefCell<Option<Limit>>>;

thread_local! {
    static SCRIPT: Slot = const { ManuallyDrop::new(RefCell::new(None)) };
    /// Apart, so that a task's own `Deadline` neither replaces nor clears its job's timeout.
    static TASK: Slot = const { ManuallyDrop::new(RefCell::new(None)) };
}

#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Nanos,
    pub grace: Nanos,
}

struct Limit {
    /// On the boot clock.
    at: Nanos,
    /// Taken when the fatal error is raised.
    message: Option<String>,
    /// What interrupts the script, and what kills it. For a task, its keeper does both.
    _enforcers: Option<(SignalTimer, Watchdog)>,
    generation: u32,
}

impl Allowance {
    /// "Deadline of 5 seconds exceeded".
    pub(super) fn exceeded(self, what: &str) -> String {
        format!("{what} of {} exceeded", in_seconds(self.time))
    }

    pub(super) fn killed(self, what: &str) -> String {
        format!("{}; killed after a grace of {}", self.exceeded(what), in_seconds(self.grace))
    }
}

impl Limit {
    fn new(at: Nanos, message: String, enforcers: Option<(SignalTimer, Watchdog)>) -> Self {
        Self { at, message: Some(message), _enforcers: enforcers, generation: fork::generation() }
    }

    /// `None` in a forked child, which has no limit until it sets one.
    fn left(&self) -> Option<Nanos> {
        (self.generation == fork::generation()).then(|| (self.at - Clock::Boot.now()).max(Nanos::ZERO))
    }
}

fn in_seconds(nanos: Nanos) -> String {
    let seconds = seconds_from_nanos(nanos);
    format!("{seconds} second{}", if seconds == 1.0 { "" } else { "s" })
}

pub fn set(allowance: Allowance) -> Result<()> {
    let at = Clock::Boot.now() + allowance.time;
    let enforcers = enforce(at, allowance).map_err(Error::System)?;
    SCRIPT.with(|slot| slot.replace(Some(Limit::new(at, allowance.exceeded(DEADLINE), Some(enforcers)))));
    Ok(())
}

fn enforce(at: Nanos, allowance: Allowance) -> io::Result<(SignalTimer, Watchdog)> {
    let text = format!("PHP Fatal error:  {}\n", allowance.killed(DEADLINE));
    let log = Some(ini::get("error_log")).filter(|path| !matches!(&path[..], b"" | b"syslog"));
    engine::interrupt_on_deadline_signal();
    let warning = SignalTimer::new(Clock::Boot, signal::deadline_signal())?;
    let watchdog =
        Watchdog::new(at + allowance.grace, Notice { text, log: log.map(|path| OsString::from_vec(path).into()) })?;
    warning.set(Some(at));
    Ok((warning, watchdog))
}

pub fn clear() {
    SCRIPT.with(|slot| slot.take());
}

pub fn remaining() -> Option<Nanos> {
    SCRIPT.with(|slot| slot.borrow().as_ref()?.left())
}

/// The keeper sends the signal at that time.
pub(super) fn set_for_task(timeout: Option<(Allowance, Nanos)>) {
    if let Some((allowance, at)) = timeout {
        engine::interrupt_on_deadline_signal();
        TASK.with(|slot| slot.replace(Some(Limit::new(at, allowance.exceeded(TIMEOUT), None))));
    }
}

/// Whether the task has had its fatal error.
pub(super) fn task_timed_out() -> bool {
    TASK.with(|slot| slot.borrow().as_ref().is_some_and(|limit| limit.left().is_some() && limit.message.is_none()))
}

/// The message of the fatal error that is due, if one is. Each is given once.
pub fn take_error() -> Option<String> {
    watchdog::halt_if_killing();
    let take =
        |slot: &Slot| slot.borrow_mut().as_mut().filter(|limit| limit.left() == Some(Nanos::ZERO))?.message.take();
    // The job's result tells of a timeout, so it is not shown as well.
    TASK.with(take).inspect(|_| engine::silence_errors()).or_else(|| SCRIPT.with(take))
}

pub fn end_request() {
    clear();
    TASK.with(|slot| slot.take());
}
