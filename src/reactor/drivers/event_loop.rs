//! The driver `Timer::loop()`.

use super::polling::POLL;
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::reactor::clock::system_now;
use crate::reactor::error::Error;
use crate::reactor::source::Source;
use crate::reactor::state::Reactor;
use crate::timer::{Nanos, Wake};
use crate::zend::{Function, Result, engine, era};

/// The loop wakes at most this often, so that timers microseconds apart share one wake-up.
const MIN_GAP: Nanos = Nanos(500_000);

/// Runs until nothing is left, [`stop`] is called, or `is_done` says so.
pub fn run(reactor: &Reactor, is_done: impl Fn() -> bool) -> Result<()> {
    let (progress, began) = (&reactor.progress, era());
    let entered = reactor.change(|| (!progress.is_in_round()).then(|| progress.looping.enter(began)));
    let ticket = entered.flatten().ok_or(Error::Nested("loop"))?;
    progress.stop.set(false);
    let result = run_while(reactor, || era() == began && !progress.stop.get() && !is_done());
    reactor.readiness.close_if_unused();
    reactor.change(|| progress.looping.leave(ticket));
    result
}

/// Ends the loop after the running callback. Returns false if there is no loop.
pub fn stop(reactor: &Reactor) -> bool {
    reactor.progress.stop.set(true);
    reactor.progress.is_looping()
}

fn run_while(reactor: &Reactor, goes_on: impl Fn() -> bool) -> Result<()> {
    let run_signal_handlers = Function::find("pcntl_signal_dispatch");
    while goes_on() {
        let floor = Clock::Steady.now() + MIN_GAP;
        reactor.timers.take_shortest_delay();
        reactor.dispatch()?;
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
        // A timer that has just asked for less than the gap gets it.
        let floor = if reactor.timers.take_shortest_delay() < MIN_GAP { Nanos::ZERO } else { floor };
        let wake = reactor.clock.to_system(reactor.due()).not_before(floor, system_now());
        if wake == Wake::NEVER && !reactor.sources.any_outside_events() {
            let is_stuck = reactor.timers.is_pending() || reactor.sources.any_pending();
            return if is_stuck { Err(Error::Frozen.into()) } else { Ok(()) };
        }
        sleep(reactor, wake, &signals)?;
    }
    Ok(())
}

fn sleep(reactor: &Reactor, wake: Wake, signals: &Blocked) -> Result<()> {
    let delay = wake.delay(system_now());
    if delay != Some(Nanos::ZERO) && reactor.readiness.sleep(wake, &reactor.sources, signals).is_err() {
        // Jobs may have used up the descriptors. Those come back only if the loop goes on.
        signals.wait([], Some(delay.map_or(POLL, |delay| delay.min(POLL)))).map_err(Error::System)?;
    }
    Ok(())
}
