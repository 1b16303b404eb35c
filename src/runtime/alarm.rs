//! The driver `Timer::run()`, which fires timers from SIGALRM.
//!
//! The handler only notes that it was called. Timers run once pcntl has finished with its queue,
//! so callbacks have the script's own signal mask, and can't make pcntl lose a signal.
//!
//! Each signal restarts PHP's socket timeouts and takes one of the few places in pcntl's queue, so
//! a deadline gets two signals, and then there are none until the next dispatch.

use std::cell::Cell;
use std::io;
use std::os::fd::BorrowedFd;

use super::{Error, Local, clock, dispatch, event_loop, job, local, wake};
use crate::os::clock::Clock;
use crate::os::signal::{self, Signal};
use crate::os::{SignalTimer, file, fork};
use crate::timer::{MILLISECOND, Nanos, Wake};
use crate::zend::{Array, Busy, Callback, Function, Result, SignalCheck, Throw, Value, engine};

const SIGALRM: i64 = Signal::SIGALRM as i64;
const SIG_DFL: i64 = 0;
const SIG_IGN: i64 = 1;

/// The first signal may land just before the script goes to sleep. The second then wakes it.
const NUDGE: Nanos = 2 * MILLISECOND;

thread_local! {
    static ALARM: Local<Option<Alarm>> = const { local(None) };
    /// The script's own handler for SIGALRM, from when ours is installed.
    static DISPLACED: Local<Option<Value>> = const { local(None) };
    /// After `installHandler()`, the script's own alarms drive the timers too.
    static ANY_ALARM_DRIVES: Cell<bool> = const { Cell::new(false) };
    static FORWARDING: Busy = const { Busy::new() };
    static HEARD: Cell<bool> = const { Cell::new(false) };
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
        let timer = |clock| SignalTimer::new(clock, SIGALRM as i32);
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
    install("run")?;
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

pub fn install_handler() -> Result<()> {
    install("installHandler")?;
    ANY_ALARM_DRIVES.set(true);
    Ok(())
}

fn install(method: &'static str) -> Result<()> {
    engine::require_request()?;
    let pcntl = Function::find("pcntl_signal").zip(Function::find("pcntl_signal_get_handler"));
    let (set, get) = pcntl.ok_or(Error::NoPcntl(method))?;
    if displaced().is_none() {
        let theirs = get.call(&[SIGALRM.into()])?;
        // With restarts, so that our signals don't make the script's `flock()` and the like fail.
        set.call(&[SIGALRM.into(), Array::list([r"mexti\Timer", "signalHandler"]).into(), true.into()])?;
        drop(DISPLACED.with(|slot| slot.replace(Some(theirs))));
    }
    Ok(())
}

fn displaced() -> Option<Value> {
    DISPLACED.with(|slot| slot.borrow().clone())
}

/// Once our handler is installed, the script's `pcntl_signal(SIGALRM)` goes behind it.
pub fn takes_handler(signal: i64, handler: &Value) -> Result<bool> {
    if signal != SIGALRM || displaced().is_none() {
        return Ok(false);
    }
    let valid = matches!(handler.int(), Some(SIG_DFL | SIG_IGN)) || Callback::resolve(handler)?.is_ok();
    if valid {
        drop(DISPLACED.with(|slot| slot.replace(Some(handler.clone()))));
    }
    Ok(valid)
}

/// `Timer::signalHandler()`. pcntl passes the signal and its details; a script passes nothing.
pub fn handle_signal(arguments: &[Value]) -> Result<()> {
    let Some(details) = arguments.get(1).and_then(Value::array) else {
        return dispatch::dispatch().map(drop);
    };
    let code = details.get("code").and_then(|code| code.int());
    match displaced() {
        Some(theirs) if !code.is_some_and(signal::is_from_timer_or_pipe) => forward(&theirs, arguments),
        _ => {
            HEARD.set(true);
            Ok(())
        }
    }
}

/// Gives a `pcntl_alarm()` the effect that it would have had without us.
fn forward(theirs: &Value, arguments: &[Value]) -> Result<()> {
    // Their handler may be ours, or call it.
    let ticket = FORWARDING.with(|mark| mark.enter(super::era()));
    if ticket.is_none() || ANY_ALARM_DRIVES.get() {
        HEARD.set(true);
    } else if theirs.int() == Some(SIG_DFL) {
        signal::take_default_action(Signal::SIGALRM);
    }
    let Some(ticket) = ticket else { return Ok(()) };
    let result =
        Callback::resolve(theirs).and_then(|handler| handler.map_or(Ok(()), |handler| handler.call(arguments)));
    FORWARDING.with(|mark| mark.leave(ticket));
    result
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
    if !HEARD.get() && !exists() {
        return;
    }
    let has_rung = || with_alarm(|alarm| alarm.has_rung()) == Some(true);
    if Throw::check().is_err() {
        // A handler threw, and pcntl dropped the rest of its queue.
        if HEARD.take() || has_rung() || job::started::any() {
            owe();
        }
        return;
    }
    // The clock counts too: pcntl drops signals when its queue is full.
    let due = HEARD.get() || by == SignalCheck::Script && has_rung();
    // It is blocked while pcntl is still at work, further up the stack.
    if due && !signal::is_blocked(Signal::SIGALRM) {
        HEARD.set(false);
        ring();
    }
}

fn ring() {
    let now = clock::system().steady;
    let may_run = with_alarm(|alarm| now >= alarm.floor).unwrap_or(ANY_ALARM_DRIVES.get() || displaced().is_none());
    if is_quiet() || !may_run {
        return owe();
    }
    with_alarm(|alarm| (alarm.owed, alarm.floor) = (false, now + alarm.gap));
    if let Err(throw) = engine::without_fiber_switches(dispatch::dispatch) {
        stop();
        engine::end_script(throw);
    }
}

/// pcntl is about to give SIGALRM its default action back, which kills.
pub(super) fn end_request() -> impl Sized {
    stop();
    if displaced().is_some() {
        signal::discard_pending(Signal::SIGALRM);
    }
    HEARD.set(false);
    ANY_ALARM_DRIVES.set(false);
    FORWARDING.with(Busy::clear);
    DISPLACED.with(|slot| slot.take())
}
