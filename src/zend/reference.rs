//! An argument that is passed by reference, for a method to write to.

use std::marker::PhantomData;

use super::{Call, Result, Throw, Value, ffi};

/// The call's frame keeps it alive.
#[derive(Clone, Copy)]
pub struct Reference<'a>(*mut ffi::zend_reference, PhantomData<&'a Call>);

impl Call {
    /// `None` if the argument was left out.
    #[inline]
    pub fn reference(&self, index: usize) -> Option<Reference<'_>> {
        Some(Reference(self.args().get(index)?.pointer(ffi::IS_REFERENCE)?, PhantomData))
    }
}

impl Reference<'_> {
    /// Whether it is bound to a typed property, and so may refuse a value.
    #[inline]
    pub fn is_typed(self) -> bool {
        // SAFETY: the reference is alive, and both members of the union are null if it has no type.
        unsafe { !(*self.0).sources.ptr.is_null() }
    }

    /// The value as the reference would take it. This assigns nothing.
    #[inline]
    pub fn coerce(self, mut value: Value) -> Result<Value> {
        if self.is_typed() {
            // SAFETY: the reference is alive, and a coercion works in place.
            if !unsafe { ffi::zend_verify_ref_assignable_zval(self.0, value.as_mut_ptr(), is_caller_strict()) } {
                return Err(Throw::pending());
            }
            Throw::check()?;
        }
        Ok(value)
    }

    /// Assigns as PHP does. Returns the old value, so that its destructor runs only afterwards.
    #[inline]
    pub fn replace(self, value: Value) -> Result<Value> {
        let value = self.coerce(value)?;
        // SAFETY: the reference is alive, and gives up its value for ours.
        Ok(unsafe { (&raw mut (*self.0).val).cast::<Value>().replace(value) })
    }
}

/// Whether the code that called the running method declares `strict_types`.
fn is_caller_strict() -> bool {
    // SAFETY: a method is running, and each frame keeps its function alive.
    unsafe {
        let caller = (*(*ffi::executor()).current_execute_data).prev_execute_data.as_ref();
        caller
            .and_then(|frame| frame.func.as_ref())
            .is_some_and(|it| it.common.fn_flags & ffi::ZEND_ACC_STRICT_TYPES != 0)
    }
}
