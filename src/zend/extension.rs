//! What the engine calls the rest of the extension for.

use super::{Result, Startup, Value};

pub trait Extension {
    fn declare(startup: &Startup);

    /// Gives up every PHP value kept outside an object. It runs after shutdown functions and
    /// destructors, and before pcntl gives its signals their default actions back.
    fn end_request();

    /// The script's streams are closed too by now, which may have meant waiting for a process.
    /// No PHP value is left, and no PHP code runs again.
    fn after_request();

    /// The VM was interrupted, between any two instructions. This must not throw. It may give the
    /// message of a fatal error, with which the script then ends.
    fn interrupted() -> Option<String>;

    /// pcntl has just had the chance to run its handlers. An error ends the script. It is not called
    /// inside [`holding_signals`](super::holding_signals), but right after it.
    fn signals_checked(by: SignalCheck) -> Result<()>;

    /// The script calls `pcntl_signal()`. If the extension takes the handler, pcntl does not get it.
    fn takes_signal_handler(signal: i64, handler: &Value) -> Result<bool>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum SignalCheck {
    /// The script called `pcntl_signal_dispatch()`.
    Script,
    /// An interrupt or a tick, which may have had nothing to do with signals.
    Engine,
}
