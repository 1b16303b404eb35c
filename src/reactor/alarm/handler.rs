//! Our pcntl handler for SIGALRM, which shares the signal with the script's own alarms.

use std::cell::Cell;

use crate::os::signal::{self, Signal};
use crate::reactor::{Error, Local, dispatch, era, local};
use crate::zend::{Array, Busy, Callback, Function, Result, Value, engine, watch_ticks};

const SIGALRM: i64 = Signal::SIGALRM as i64;
const SIG_DFL: i64 = 0;
const SIG_IGN: i64 = 1;

thread_local! {
    /// The script's own handler for SIGALRM, from when ours is installed.
    static DISPLACED: Local<Option<Value>> = const { local(None) };
    /// After `installHandler()`, the script's own alarms drive the timers too.
    static ANY_ALARM_DRIVES: Cell<bool> = const { Cell::new(false) };
    static FORWARDING: Busy = const { Busy::new() };
    static HEARD: Cell<bool> = const { Cell::new(false) };
}

pub fn install_handler() -> Result<()> {
    install("installHandler")?;
    ANY_ALARM_DRIVES.set(true);
    Ok(())
}

pub fn install(method: &'static str) -> Result<()> {
    engine::require_request()?;
    let pcntl = Function::find("pcntl_signal").zip(Function::find("pcntl_signal_get_handler"));
    let (set, get) = pcntl.ok_or(Error::NoPcntl(method))?;
    watch_ticks();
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
    // The script may have installed this handler itself.
    watch_ticks();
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
    let ticket = FORWARDING.with(|mark| mark.enter(era()));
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

/// Whether the handler has had a signal that calls for a dispatch.
pub fn was_heard() -> bool {
    HEARD.get()
}

pub fn take_heard() -> bool {
    HEARD.take()
}

/// Whether the script means its own alarms to run timers: it has installed our handler itself.
pub fn script_drives() -> bool {
    ANY_ALARM_DRIVES.get() || displaced().is_none()
}

/// pcntl is about to give SIGALRM its default action back, which kills.
pub fn end_request() -> impl Sized {
    if displaced().is_some() {
        signal::discard_pending(Signal::SIGALRM);
    }
    HEARD.set(false);
    ANY_ALARM_DRIVES.set(false);
    FORWARDING.with(Busy::clear);
    DISPLACED.with(|slot| slot.take())
}
