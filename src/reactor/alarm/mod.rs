//! The driver `Timer::run()`, which fires timers from SIGALRM.
//!
//! The handler only notes that it was called. Timers run once pcntl has finished with its queue,
//! so callbacks have the script's own signal mask, and can't make pcntl lose a signal.
//!
//! Each signal restarts PHP's socket timeouts and takes one of the few places in pcntl's queue, so
//! a deadline gets two signals, and then there are none until the next dispatch.

mod handler;

use std::io;
use std::os::fd::BorrowedFd;

pub use handler::{handle_signal, install_handler, takes_handler};

use super::{Error, Local, clock, dispatch, event_loop, job, local, wake};
use crate::os::clock::Clock;
use crate::os::signal::{self, Signal};
use crate::os::{SignalTimer, file, fork};
use crate::timer::{MILLISECOND, Nanos, Wake};
use crate::zend::{Result, SignalCheck, Throw, engine};

/// The first signal may land just before the script goes to sleep. The second then wakes it.
const NUDGE: Nanos = 2 * MILLISECOND;

thread_local! {
    static ALARM: Local<Option<Alarm>> = const { local(None) };
}

struct Alarm {
    /// On each clock, a timer for the deadline and one for the nudge.
    steady: [SignalTimer; 2],
    wall: [SignalTimer; 2],
    /// What is due when, and the times for which the timers are set because of it.
    wanted: Wake,
    armed: Wake,
    /// A signal was heard or lost without a dispatch following it.
    owed: bool,
    gap: Nanos,
    floor: Nanos,
    generation: u32,
}

impl Alarm {
    fn new(gap: Nanos) -> io::Result<Self> {
        let timer = |clock| SignalTimer::new(clock, Signal::SIGALRM as i32);
        Ok(Self {
            steady: [timer(Clock::Steady)?, timer(Clock::Steady)?],
            wall: [timer(Clock::Wall)?, timer(Clock::Wall)?],
            wanted: Wake::NEVER,
            armed: Wake::NEVER,
            owed: false,
            gap,
            floor: 0,
            generation: fork::generation(),
        })
    }

    fn has_rung(&self) -> bool {
        self.armed.has_come(clock::system())
    }

    fn arm(&mut self, wanted: Wake) {
        let now = clock::system();
        let armed = wanted.not_before(self.floor, now);
        let set = |[first, nudge]: &[SignalTimer; 2], before: Option<Nanos>, at: Option<Nanos>, now: Nanos| {
            if before.or(at).is_some() {
                first.set(at);
                nudge.set(at.map(|at| at.max(now).saturating_add(NUDGE)));
            }
        };
        set(&self.steady, self.armed.steady, armed.steady, now.steady);
        set(&self.wall, self.armed.wall, armed.wall, now.wall);
        (self.wanted, self.armed) = (wanted, armed);
    }
}

/// A forked child has no alarm until it calls `run()` itself.
fn with_alarm<T>(action: impl FnOnce(&mut Alarm) -> T) -> Option<T> {
    ALARM.with(|alarm| alarm.borrow_mut().as_mut().filter(|alarm| alarm.generation == fork::generation()).map(action))
}

/// Wakes at most once in `gap`.
pub fn run(gap: Nanos) -> Result<()> {
    let alarm = Alarm::new(gap).map_err(Error::System)?;
    handler::install("run")?;
    ALARM.with(|slot| slot.replace(Some(alarm)));
    job::started::for_each_pipe(watch).map_err(Error::System)?;
    // A job that has ended already sends no signal.
    if job::started::any() {
        owe()
    } else {
        update()
    }
    Ok(())
}

/// Also ring when a job ends. SIGCHLD would do, but it belongs to the script.
pub(super) fn watch(pipe: BorrowedFd) -> io::Result<()> {
    with_alarm(|_| file::signal_when_readable(pipe, Signal::SIGALRM)).unwrap_or(Ok(()))
}

/// The handler stays, for the signals that are still in pcntl's queue.
pub(super) fn stop() {
    ALARM.with(|alarm| alarm.take());
}

#[inline]
pub(super) fn exists() -> bool {
    ALARM.with(|alarm| alarm.borrow().is_some())
}

fn is_quiet() -> bool {
    dispatch::is_dispatching() || event_loop::is_looping()
}

pub(super) fn update() {
    with_alarm(|alarm| {
        if is_quiet() {
            return alarm.arm(Wake::NEVER);
        }
        let wanted = if alarm.owed { Wake::AT_ONCE } else { wake::next() };
        if wanted != alarm.wanted && !alarm.has_rung() {
            alarm.arm(wanted);
        }
    });
}

/// Asks for another signal soon, in place of one that led to no dispatch.
fn owe() {
    with_alarm(|alarm| {
        alarm.owed = true;
        alarm.floor = alarm.floor.max(clock::system().steady + NUDGE);
        alarm.arm(Wake::NEVER);
    });
    update();
}

pub fn signals_checked(by: SignalCheck) {
    if !handler::was_heard() && !exists() {
        return;
    }
    let has_rung = || with_alarm(|alarm| alarm.has_rung()) == Some(true);
    if Throw::check().is_err() {
        // A handler threw, and pcntl dropped the rest of its queue.
        if handler::take_heard() || has_rung() || job::started::any() {
            owe();
        }
        return;
    }
    // The clock counts too: pcntl drops signals when its queue is full.
    let due = handler::was_heard() || by == SignalCheck::Script && has_rung();
    // It is blocked while pcntl is still at work, further up the stack.
    if due && !signal::is_blocked(Signal::SIGALRM) {
        handler::take_heard();
        ring();
    }
}

fn ring() {
    let now = clock::system().steady;
    let may_run = with_alarm(|alarm| now >= alarm.floor).unwrap_or_else(handler::script_drives);
    if is_quiet() || !may_run {
        return owe();
    }
    with_alarm(|alarm| (alarm.owed, alarm.floor) = (false, now + alarm.gap));
    if let Err(throw) = engine::without_fiber_switches(dispatch::dispatch) {
        stop();
        engine::end_script(throw);
    }
}

pub(super) fn end_request() -> impl Sized {
    stop();
    handler::end_request()
}
