//! Our pcntl handler for SIGALRM, which shares the signal with the script's own alarms.

use std::cell::{Cell, RefCell};

use super::error::Error;
use crate::os::signal::{self, Signal};
use crate::zend::{Array, Busy, Callback, Function, Result, Value, engine, era, watch_ticks};

const SIGALRM: i64 = Signal::SIGALRM as i64;
const SIG_DFL: i64 = 0;
const SIG_IGN: i64 = 1;

pub(super) struct AlarmHandler {
    /// The script's own handler for SIGALRM, from when ours is installed.
    displaced: RefCell<Option<Value>>,
    /// After `installHandler()`, the script's own alarms drive the timers too.
    pub any_alarm_drives: Cell<bool>,
    forwarding: Busy,
    /// It has had a signal that calls for a round.
    pub heard: Cell<bool>,
}

impl AlarmHandler {
    pub const fn new() -> Self {
        Self {
            displaced: RefCell::new(None),
            any_alarm_drives: Cell::new(false),
            forwarding: Busy::new(),
            heard: Cell::new(false),
        }
    }

    /// The method of `Timer` is named if pcntl is missing.
    pub fn install(&self, method: &'static str) -> Result<()> {
        engine::require_request()?;
        let pcntl = Function::find("pcntl_signal").zip(Function::find("pcntl_signal_get_handler"));
        let (set, get) = pcntl.ok_or(Error::NoPcntl(method))?;
        watch_ticks();
        if !self.is_installed() {
            let theirs = get.call(&[SIGALRM.into()])?;
            // With restarts, so that our signals don't make the script's `flock()` and the like fail.
            set.call(&[SIGALRM.into(), Array::list([r"mexti\Timer", "signalHandler"]).into(), true.into()])?;
            drop(self.displaced.replace(Some(theirs)));
        }
        Ok(())
    }

    /// Once ours is installed, the script's `pcntl_signal(SIGALRM)` goes behind it.
    pub fn takes(&self, signal: i64, handler: &Value) -> Result<bool> {
        if signal != SIGALRM || !self.is_installed() {
            return Ok(false);
        }
        let valid = matches!(handler.int(), Some(SIG_DFL | SIG_IGN)) || Callback::resolve(handler)?.is_ok();
        if valid {
            drop(self.displaced.replace(Some(handler.clone())));
        }
        Ok(valid)
    }

    /// The arguments are pcntl's: the signal, and its details.
    pub fn handle(&self, arguments: &[Value], details: &Array) -> Result<()> {
        // The script may have installed this handler itself.
        watch_ticks();
        let is_ours = details.get("code").and_then(|code| code.int()).is_some_and(signal::is_from_timer_or_pipe);
        let theirs = self.displaced.borrow().clone().filter(|_| !is_ours);
        match theirs {
            Some(theirs) => self.forward(&theirs, arguments),
            None => {
                self.heard.set(true);
                Ok(())
            }
        }
    }

    /// Whether the script means its own alarms to run timers: it has installed our handler itself.
    pub fn script_drives(&self) -> bool {
        self.any_alarm_drives.get() || !self.is_installed()
    }

    /// pcntl is about to give SIGALRM its default action back, which kills. Returns the PHP value
    /// that it held.
    pub fn reset(&self) -> impl Sized + use<> {
        if self.is_installed() {
            signal::discard_pending(Signal::SIGALRM);
        }
        self.heard.set(false);
        self.any_alarm_drives.set(false);
        self.forwarding.clear();
        self.displaced.take()
    }

    fn is_installed(&self) -> bool {
        self.displaced.borrow().is_some()
    }

    /// Gives a `pcntl_alarm()` the effect that it would have had without us.
    fn forward(&self, theirs: &Value, arguments: &[Value]) -> Result<()> {
        // Their handler may be ours, or call it.
        let ticket = self.forwarding.enter(era());
        if ticket.is_none() || self.any_alarm_drives.get() {
            self.heard.set(true);
        } else if theirs.int() == Some(SIG_DFL) {
            signal::take_default_action(Signal::SIGALRM);
        }
        let Some(ticket) = ticket else { return Ok(()) };
        let result =
            Callback::resolve(theirs).and_then(|handler| handler.map_or(Ok(()), |handler| handler.call(arguments)));
        self.forwarding.leave(ticket);
        result
    }
}
