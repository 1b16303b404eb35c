//! The compiled code of a method.

use std::ptr::NonNull;

use super::call::FRAME_SLOTS;
use super::{Class, ffi};

/// A *plain* method: written in PHP, with one parameter and a result that are passed by value, and
/// not deprecated. It lasts as long as its class.
#[derive(Clone, Copy)]
pub struct Code {
    compiled: NonNull<ffi::zend_op_array>,
}

impl Code {
    /// # Safety
    /// `method` must be a method of `class`.
    pub(super) unsafe fn if_plain(_class: Class, method: NonNull<ffi::zend_function>) -> Option<Self> {
        const SPECIAL: u32 = ffi::ZEND_ACC_DEPRECATED
            | ffi::ZEND_ACC_GENERATOR
            | ffi::ZEND_ACC_RETURN_REFERENCE
            | ffi::ZEND_ACC_VARIADIC;
        // SAFETY: the method is alive, and all kinds of function share this part.
        let common = unsafe { &method.as_ref().common };
        let by_value = common.arg_flags == [0; 3];
        let in_php = u32::from(common.type_) == ffi::ZEND_USER_FUNCTION;
        let plain = in_php && by_value && common.num_args == 1 && common.fn_flags & SPECIAL == 0;
        plain.then_some(Self { compiled: method.cast() })
    }

    fn compiled(&self) -> &ffi::zend_op_array {
        // SAFETY: the class keeps its methods.
        unsafe { self.compiled.as_ref() }
    }

    /// The size of a frame in zvals. The argument is the first of the variables.
    pub(super) fn frame_slots(self) -> u32 {
        FRAME_SLOTS as u32 + self.compiled().last_var as u32 + self.compiled().T
    }
}
