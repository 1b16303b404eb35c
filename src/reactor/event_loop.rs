//! The driver `Timer::loop()`.

use std::cell::Cell;

use super::{Error, alarm, clock, dispatch, era, job, stream, timers, wake};
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::timer::{Nanos, Wake};
use crate::zend::{Busy, Function, Result, engine};

/// The loop wakes at most this often, so that timers microseconds apart share one wake-up.
const MIN_GAP: Nanos = 500_000;

thread_local! {
    static LOOPING: Busy = const { Busy::new() };
    /// The steady time before which the loop does not wake.
    static FLOOR: Cell<Nanos> = const { Cell::new(0) };
    static STOP: Cell<bool> = const { Cell::new(false) };
}

pub fn run() -> Result<()> {
    let began = era();
    let entered = (!dispatch::is_dispatching()).then(|| LOOPING.with(|mark| mark.enter(began)));
    let ticket = entered.flatten().ok_or(Error::Nested("loop"))?;
    STOP.set(false);
    wake::update();
    let result = turn_while(|| era() == began && !STOP.get());
    LOOPING.with(|mark| mark.leave(ticket));
    stream::close_if_unused();
    wake::update();
    result
}

/// Ends `loop()` after the running callback or, outside a loop, the wake-ups of `run()`.
pub fn stop() {
    if is_looping() {
        STOP.set(true);
    } else {
        alarm::stop();
    }
}

pub(super) fn is_looping() -> bool {
    LOOPING.with(|mark| mark.is_busy(era()))
}

#[inline]
pub(super) fn is_stopping() -> bool {
    STOP.get() && is_looping()
}

fn turn_while(goes_on: impl Fn() -> bool) -> Result<()> {
    let run_signal_handlers = Function::find("pcntl_signal_dispatch");
    while goes_on() {
        FLOOR.set(Clock::Steady.now() + MIN_GAP);
        dispatch::dispatch()?;
        let signals = Blocked::all();
        if engine::is_interrupted() {
            drop(signals);
            engine::handle_interrupt()?;
            continue;
        }
        run_signal_handlers.map(|function| function.call(&[])).transpose()?;
        if !goes_on() {
            break;
        }
        let now = clock::system();
        let wake = wake::next().not_before(FLOOR.get(), now);
        if wake == Wake::NEVER && !job::started::any() {
            return if timers::count() == 0 { Ok(()) } else { Err(Error::Frozen.into()) };
        }
        if !wake.has_come(now) {
            stream::sleep(wake, &signals)?;
        }
    }
    Ok(())
}

/// A timer has been set to fire after this delay. One that asks for less than the gap gets it.
#[inline]
pub(super) fn expect(delay: Nanos) {
    if delay < MIN_GAP {
        FLOOR.set(0);
    }
}

pub(super) fn end_request() {
    LOOPING.with(Busy::clear);
}
