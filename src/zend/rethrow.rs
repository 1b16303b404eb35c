//! Throws an exception that is an object already.

use std::mem::ManuallyDrop;

use super::{Class, Object, Throw, Value, ffi};

impl Throw {
    /// PHP's `throw`, at once.
    pub fn of(exception: Object) -> Self {
        assert!(exception.class().is(Class::throwable()));
        let mut exception = ManuallyDrop::new(Value::from(exception));
        // SAFETY: it is throwable, and the engine takes our reference.
        unsafe { ffi::zend_throw_exception_object(exception.as_mut_ptr()) };
        Self::pending()
    }

    /// Throws this at once, with a previous exception.
    pub fn after(self, previous: Object) -> Self {
        // The engine chains a pending exception to the next.
        let pending = Self::of(previous);
        self.raise();
        pending
    }
}
