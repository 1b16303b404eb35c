//! Carries the PDO's exception past the store, which knows no PHP, to the `StoreException`.

use std::cell::Cell;
use std::mem::{self, ManuallyDrop};

use crate::zend::{Class, Object, Throw};

/// An exception, and the words in which the store has been told of it.
pub(super) struct Cause {
    pub exception: Object,
    pub words: String,
}

thread_local! {
    /// Why the store's last use of a PDO failed.
    static CAUSE: Cell<ManuallyDrop<Option<Cause>>> = const { Cell::new(ManuallyDrop::new(None)) };
}

pub(super) fn replace_cause(cause: Option<Cause>) -> Option<Cause> {
    ManuallyDrop::into_inner(CAUSE.replace(ManuallyDrop::new(cause)))
}

/// Gives a store's exception its previous one, if its message tells of a PDO's failure. One that
/// nobody threw, as when the dashboard showed it, has nothing to do with a later error.
pub fn with_cause(throw: Throw, message: &str) -> Throw {
    let cause = replace_cause(None).filter(|cause| message.contains(&cause.words));
    match (Throw::check(), cause.map(|cause| cause.exception)) {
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
