//! The driver `Timer::run()`, which runs a round after SIGALRM.
//!
//! The handler only notes that it was called. The round runs once pcntl has finished with its queue,
//! so callbacks have the script's own signal mask, and can't make pcntl lose a signal.

use crate::os::file;
use crate::os::signal::{self, Signal};
use crate::reactor::alarm::Alarm;
use crate::reactor::error::Error;
use crate::reactor::state::Reactor;
use crate::timer::Nanos;
use crate::zend::{Result, SignalCheck, Throw, Value, engine};

/// Wakes at most once in `gap`.
pub fn run(reactor: &Reactor, gap: Nanos) -> Result<()> {
    let alarm = Alarm::new(gap).map_err(Error::System)?;
    reactor.alarm_handler.install("run")?;
    reactor.change(|| reactor.alarm.replace(Some(alarm)));
    // Not SIGCHLD for a job, since that belongs to the script.
    reactor.sources.for_each_descriptor(|fd| file::signal_when_readable(fd, Signal::SIGALRM)).map_err(Error::System)?;
    // A descriptor that is readable already sends no signal.
    if reactor.sources.any_pending() {
        ring_again(reactor);
    }
    Ok(())
}

/// The handler stays, for the signals that are still in pcntl's queue.
pub fn stop(reactor: &Reactor) {
    reactor.alarm.take();
}

pub fn install_handler(reactor: &Reactor) -> Result<()> {
    reactor.alarm_handler.install("installHandler")?;
    reactor.alarm_handler.any_alarm_drives.set(true);
    Ok(())
}

/// `Timer::signalHandler()`. pcntl passes the signal and its details; a script passes nothing.
pub fn handle(reactor: &Reactor, arguments: &[Value]) -> Result<()> {
    match arguments.get(1).and_then(Value::array) {
        Some(details) => reactor.alarm_handler.handle(arguments, details),
        None => reactor.dispatch().map(drop),
    }
}

pub fn takes_handler(reactor: &Reactor, signal: i64, handler: &Value) -> Result<bool> {
    reactor.alarm_handler.takes(signal, handler)
}

/// pcntl has just had the chance to run its handlers. An error is a callback's, and ends the script.
pub fn signals_checked(reactor: &Reactor, by: SignalCheck) -> Result<()> {
    let heard = &reactor.alarm_handler.heard;
    if !heard.get() && reactor.alarm.borrow().is_none() {
        return Ok(());
    }
    let has_rung = || reactor.with_alarm(|alarm| alarm.has_rung()) == Some(true);
    if Throw::check().is_err() {
        // A handler threw, and pcntl dropped the rest of its queue.
        if heard.take() || has_rung() || reactor.sources.any_pending() {
            ring_again(reactor);
        }
        return Ok(());
    }
    // The clock counts too: pcntl drops signals when its queue is full.
    let is_due = heard.get() || by == SignalCheck::Script && has_rung();
    // It is blocked while pcntl is still at work, further up the stack.
    if is_due && !signal::is_blocked(Signal::SIGALRM) {
        heard.set(false);
        run_round(reactor)?;
    }
    Ok(())
}

fn run_round(reactor: &Reactor) -> Result<()> {
    let may_run = || reactor.with_alarm(Alarm::allow_round).unwrap_or_else(|| reactor.alarm_handler.script_drives());
    if reactor.is_driven() || !may_run() {
        ring_again(reactor);
        return Ok(());
    }
    engine::without_fiber_switches(|| reactor.dispatch()).map(drop).inspect_err(|_| stop(reactor))
}

fn ring_again(reactor: &Reactor) {
    reactor.change(|| reactor.with_alarm(Alarm::owe_round));
}
