//! Limits on how long the script, or a job's task, may run by the clock.
//!
//! At its limit the script gets a fatal error. It can't be an exception: unwinding from between
//! any two instructions frees values that were never set.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::io;
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStringExt;

use crate::os::clock::Clock;
use crate::os::descendants::SpareDescriptor;
use crate::os::signal::Blocked;
use crate::os::watchdog::{self, Notice, Watchdog};
use crate::os::{SignalTimer, descendants, fork, process, signal};
use crate::reactor::Error;
use crate::timer::{Nanos, seconds_from_nanos};
use crate::zend::{Result, engine, ini};

/// What messages call a job's limit, and a script's.
pub(super) const TIMEOUT: &str = "Timeout";
const DEADLINE: &str = "Deadline";

type Slot<T> = ManuallyDrop<RefCell<Option<T>>>;

/// How often a script that has had its fatal error looks whether its processes have gone.
const LOOK_AGAIN: Nanos = Nanos::from_millis(5);

thread_local! {
    static SCRIPT: Slot<Limit> = const { ManuallyDrop::new(RefCell::new(None)) };
    /// Apart, so that a task's own `Deadline` neither replaces nor clears its job's timeout.
    static TASK: Slot<TaskLimit> = const { ManuallyDrop::new(RefCell::new(None)) };
    /// The end of the grace after a fatal error, and the fork generation that had it.
    static KILL_AT: Cell<Option<(Nanos, u32)>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Nanos,
    pub grace: Nanos,
}

struct Limit {
    /// On the boot clock.
    at: Nanos,
    allowance: Allowance,
    has_struck: bool,
    /// For finding the script's processes when it strikes.
    spare: Option<SpareDescriptor>,
    /// What interrupts the script, and what kills it.
    _enforcers: (SignalTimer, Watchdog),
    generation: u32,
}

/// Gives the message of a task's fatal error, once that is due.
pub(super) type StopMessage = Box<dyn Fn() -> Option<String>>;

/// A task's keeper interrupts it, and kills it.
struct TaskLimit {
    error: StopMessage,
    has_struck: bool,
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
    let (spare, generation) = (SpareDescriptor::new().ok(), fork::generation());
    let limit = Limit { at, allowance, has_struck: false, spare, _enforcers: enforcers, generation };
    SCRIPT.with(|slot| slot.replace(Some(limit)));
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

/// The keeper sends the signal when `error` has a message to give.
pub(super) fn set_for_task(error: Option<StopMessage>) {
    if let Some(error) = error {
        engine::interrupt_on_deadline_signal();
        TASK.with(|slot| slot.replace(Some(TaskLimit { error, has_struck: false, generation: fork::generation() })));
    }
}

/// Whether the task has had its fatal error.
pub(super) fn task_was_stopped() -> bool {
    TASK.with(|slot| slot.borrow().as_ref().is_some_and(|it| it.generation == fork::generation() && it.has_struck))
}

/// The message of the fatal error that is due, if one is. Each is given once.
pub fn take_error() -> Option<String> {
    watchdog::halt_if_killing();
    TASK.with(|slot| strike_task(slot.borrow_mut().as_mut()?))
        .or_else(|| SCRIPT.with(|slot| strike_script(slot.borrow_mut().as_mut()?)))
}

fn strike_task(limit: &mut TaskLimit) -> Option<String> {
    let message = (limit.generation == fork::generation() && !limit.has_struck).then(&limit.error)??;
    limit.has_struck = true;
    // The job's result tells of it, so it is not shown as well.
    engine::silence_errors();
    Some(message)
}

/// The script's processes are told to end with it.
fn strike_script(limit: &mut Limit) -> Option<String> {
    if limit.has_struck || limit.left() != Some(Nanos::ZERO) {
        return None;
    }
    limit.has_struck = true;
    KILL_AT.set(Some((limit.at + limit.allowance.grace, limit.generation)));
    descendants::adopt_orphans();
    drop(limit.spare.take());
    descendants::terminate(None);
    Some(limit.allowance.exceeded(DEADLINE))
}

/// After a deadline's fatal error, it waits out the grace for the script's processes, and kills the rest.
pub fn end_request() {
    clear();
    TASK.with(|slot| slot.take());
    let Some((kill_at, _)) = KILL_AT.take().filter(|&(_, generation)| generation == fork::generation()) else { return };
    while process::reap_children(|_, _| ()) {
        if Clock::Boot.now() >= kill_at {
            return descendants::kill_all();
        }
        let _ = Blocked::all().wait([], Some(LOOK_AGAIN));
    }
}
