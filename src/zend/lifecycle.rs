//! Where in its life the module is.

use std::cell::Cell;

/// Proof that the module is starting, the only time at which classes can be declared.
pub struct Startup(());

impl Startup {
    /// # Safety
    /// The module must be starting, for as long as the result lives.
    pub(super) unsafe fn new() -> Self {
        Self(())
    }
}

thread_local! {
    static IN_REQUEST: Cell<bool> = const { Cell::new(false) };
}

/// False after the extension's `end_request`, when stream wrappers and the like may still run PHP.
#[inline]
pub(super) fn in_request() -> bool {
    IN_REQUEST.get()
}

pub(super) fn set_in_request(is_inside: bool) {
    IN_REQUEST.set(is_inside);
}
