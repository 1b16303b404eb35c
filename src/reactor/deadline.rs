//! Limits on how long the script, or a job's task, may run by the clock.
//!
//! At its limit the script gets a fatal error. It can't be an exception: unwinding from between
//! any two instructions frees values that were never set.

use std::ffi::CString;
use std::os::fd::RawFd;

use super::{Error, Local, local};
use crate::os::axe::{self, Axe, LastWords, Times};
use crate::os::clock::Clock;
use crate::timer::{MILLISECOND, Nanos, seconds_from_nanos};
use crate::zend::{Result, engine, ini};

/// How long the signal handler that kills gets, before the kernel does it.
pub(super) const BACKSTOP: Nanos = 250 * MILLISECOND;

const STDERR: RawFd = 2;

thread_local! {
    static SCRIPT: Local<Option<Limit>> = const { local(None) };
    /// Apart, so that a task's own `Deadline` neither replaces nor clears its job's timeout.
    static TASK: Local<Option<Limit>> = const { local(None) };
}

#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Nanos,
    pub grace: Nanos,
}

struct Limit {
    at: Nanos,
    /// Taken when the fatal error is raised.
    message: Option<String>,
    axe: Axe,
}

impl Allowance {
    /// "Deadline of 5 seconds exceeded".
    pub(super) fn exceeded(self, what: &str) -> String {
        format!("{what} of {} exceeded", in_seconds(self.time))
    }

    pub(super) fn killed(self, what: &str) -> String {
        format!("{}; killed after a grace of {}", self.exceeded(what), in_seconds(self.grace))
    }

    fn start(self, what: &str, words: LastWords) -> Result<Limit> {
        let axe = Axe::new(words, engine::interrupt_flag()).map_err(Error::System)?;
        let at = Clock::Boot.now() + self.time;
        axe.set(Times { warning: Some(at), strike: at + self.grace, backstop: at + self.grace + BACKSTOP });
        Ok(Limit { at, message: Some(self.exceeded(what)), axe })
    }
}

fn in_seconds(nanos: Nanos) -> String {
    let seconds = seconds_from_nanos(nanos);
    format!("{seconds} second{}", if seconds == 1.0 { "" } else { "s" })
}

pub fn set(allowance: Allowance) -> Result<()> {
    let text = format!("PHP Fatal error:  {}\n", allowance.killed("Deadline")).into_bytes();
    let log = CString::new(ini::get("error_log")).ok().filter(|path| !matches!(path.as_bytes(), b"" | b"syslog"));
    let limit = allowance.start("Deadline", LastWords { text, fd: STDERR, log, kill_descendants: false })?;
    SCRIPT.with(|slot| slot.replace(Some(limit)));
    Ok(())
}

pub fn clear() {
    SCRIPT.with(|slot| slot.take());
}

pub fn remaining() -> Option<Nanos> {
    SCRIPT.with(left)
}

pub(super) fn set_for_task(allowance: Allowance, what: &str, words: LastWords) -> Result<()> {
    let limit = allowance.start(what, words)?;
    TASK.with(|slot| slot.replace(Some(limit)));
    Ok(())
}

/// Whether the task has had its fatal error.
pub(super) fn task_timed_out() -> bool {
    TASK.with(|slot| slot.borrow().as_ref().is_some_and(|limit| limit.axe.is_ours() && limit.message.is_none()))
}

/// A forked child has no limit until it sets one.
fn left(slot: &Local<Option<Limit>>) -> Option<Nanos> {
    slot.borrow().as_ref().filter(|limit| limit.axe.is_ours()).map(|limit| (limit.at - Clock::Boot.now()).max(0))
}

fn take_message_if_due(slot: &Local<Option<Limit>>) -> Option<String> {
    left(slot).filter(|&left| left == 0)?;
    slot.borrow_mut().as_mut()?.message.take()
}

pub fn interrupted() {
    // The job's result tells of a timeout, so it is not shown as well.
    let of_task = TASK.with(take_message_if_due).inspect(|_| engine::silence_errors());
    if let Some(message) = of_task.or_else(|| SCRIPT.with(take_message_if_due)) {
        axe::let_through();
        engine::fatal_error(&message);
    }
}

pub(super) fn end_request() {
    clear();
    TASK.with(|slot| slot.take());
}
