//! Starting a scheduler's worker, and running it until it is told to stop.

use std::cell::Cell;
use std::rc::Rc;

use super::source::Worker;
use super::state::Scheduler;
use crate::os::fork;
use crate::os::signal::Signal;
use crate::os::trap::Trap;
use crate::reactor::drivers::event_loop;
use crate::reactor::{self, Error};
use crate::zend::{Class, Function, Obj, Result, Throw};

thread_local! {
    static IS_LOADING: Cell<bool> = const { Cell::new(false) };
}

/// No worker can start in `load`. A file that ran its own would turn `mexti status` into a daemon.
pub fn while_loading<T>(load: impl FnOnce() -> T) -> T {
    let before = IS_LOADING.replace(true);
    let loaded = load();
    IS_LOADING.set(before);
    loaded
}

/// One that is stopping goes on instead.
pub fn start(scheduler: &Obj<Scheduler>) -> Result<()> {
    if IS_LOADING.get() {
        let message = "A file for the command mexti must return its Scheduler, and call neither run() nor start()";
        return Err(Throw::new(Class::error(), message));
    }
    let orders = &scheduler.orders;
    reactor::with(|reactor| reactor.change(|| (orders.stop.set(false), orders.kill.set(false))));
    if scheduler.is_working() {
        return Ok(());
    }
    // First, since defining a cron task runs PHP, and that may come here again.
    orders.working_in.set(Some(fork::generation()));
    let worker = Worker::new(scheduler).inspect_err(|_| orders.working_in.set(None))?;
    Ok(reactor::with(|reactor| reactor.add(Rc::new(worker))).map_err(Error::System)?)
}

/// Returns once it has been stopped and its runs have ended. SIGTERM, SIGINT and SIGQUIT stop it,
/// and a second signal kills the runs.
pub fn run(scheduler: &Obj<Scheduler>) -> Result<()> {
    if reactor::with(|reactor| reactor.is_driven()) {
        return Err(Error::Nested("loop").into());
    }
    if scheduler.settings()?.is_in_memory && reactor::with(|reactor| reactor.clock.frozen().is_some()) {
        return Err(Error::Frozen.into());
    }
    let traps = vec![trap(Signal::SIGTERM)?, trap(Signal::SIGINT)?, trap(Signal::SIGQUIT)?];
    let (orders, generation) = (&scheduler.orders, fork::generation());
    drop(orders.traps.replace(traps));
    let mut result = start(scheduler);
    while result.is_ok() && scheduler.is_working() && fork::generation() == generation {
        result = reactor::with(|reactor| event_loop::run(reactor, || !scheduler.is_working()));
        // If the worker is still there, `Timer::stop()` has ended the loop.
        orders.stop.set(result.is_ok() || orders.is_stopping());
    }
    orders.traps.take();
    result
}

/// A handler that the script has set through pcntl is called too.
fn trap(signal: Signal) -> Result<Trap> {
    let handler = Function::find("pcntl_signal_get_handler").map(|get| get.call(&[(signal as i64).into()]));
    Ok(Trap::set(signal, handler.transpose()?.is_some_and(|handler| handler.int().is_none())))
}
