//! Carries the PDO's exception past the store, which knows no PHP, to the `StoreException`.

use std::cell::Cell;
use std::mem::{self, ManuallyDrop};

use crate::zend::{Class, Object, Throw};

thread_local! {
    /// Why the store's last use of a PDO failed.
    static CAUSE: Cell<ManuallyDrop<Option<Object>>> = const { Cell::new(ManuallyDrop::new(None)) };
}

pub(super) fn replace_cause(cause: Option<Object>) -> Option<Object> {
    ManuallyDrop::into_inner(CAUSE.replace(ManuallyDrop::new(cause)))
}

/// Gives a store's exception its previous one, if a PDO has just failed.
pub fn with_cause(throw: Throw) -> Throw {
    match (Throw::check(), replace_cause(None)) {
        // The script is ending, as by exit() in a method of the PDO.
        (Err(pending), _) if pending.ends_script() => pending,
        (_, Some(cause)) if cause.class().is(Class::builtin("PDOException")) => throw.after(cause),
        // It is the application's own, from a subclass or a signal handler.
        (_, Some(other)) => Throw::of(other),
        (_, None) => throw,
    }
}

/// After a request, whose fatal error may have left one.
pub fn forget_cause() {
    mem::forget(replace_cause(None));
}
