//! What a script asks of its worker.

use std::cell::{Cell, RefCell};

use crate::os::trap::Trap;

/// The worker reads these in each round, so that they may be given from inside any call into PHP.
#[derive(Default)]
pub(super) struct Orders {
    /// The fork generation in which it has a worker.
    pub working_in: Cell<Option<u32>>,
    pub stop: Cell<bool>,
    pub kill: Cell<bool>,
    /// The store has been changed from this process.
    pub look: Cell<bool>,
    /// The signals that stop it, during `run()`.
    pub traps: RefCell<Vec<Trap>>,
}

impl Orders {
    pub fn signals(&self) -> u32 {
        self.traps.borrow().iter().map(Trap::count).sum()
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.get() || self.signals() > 0
    }

    /// While this holds, a signal that has come before ends the process.
    pub fn set_impatient(&self, is_impatient: bool) {
        self.traps.borrow().iter().for_each(|trap| trap.set_impatient(is_impatient));
    }
}
