//! A call from PHP to one of our methods.

use std::fmt::Display;
use std::mem;

use super::throw::from_engine;
use super::{Class, Native, Obj, Object, Result, Throw, Value, ffi};

/// The frame of the running method, which keeps `$this` and the arguments alive.
pub struct Call(*mut ffi::zend_execute_data);

/// The arguments follow the frame, in whole zvals.
pub(super) const FRAME_SLOTS: usize = size_of::<ffi::zend_execute_data>().div_ceil(size_of::<Value>());

/// The engine's entry point for the method whose body is `F`.
pub(super) unsafe extern "C" fn handler<F, R, const COUNTED: bool>(
    frame: *mut ffi::zend_execute_data,
    result: *mut ffi::zval,
) where
    F: Fn(&mut Call) -> Result<R> + Copy,
    R: Into<Value>,
{
    const { assert!(size_of::<F>() == 0, "a method's body can't capture anything") };
    // SAFETY: `F` has no bytes and is `Copy`, and one was given when the method was declared.
    let body: F = unsafe { mem::zeroed() };
    from_engine(|| {
        let mut call = Call(frame);
        if COUNTED {
            call.check_count()?;
        }
        let value = body(&mut call)?.into();
        // SAFETY: the engine passes a null zval for the result.
        unsafe { value.move_to(result) };
        Ok(())
    });
}

impl Call {
    /// # Safety
    /// `frame` must be that of a running internal function, and outlive the result.
    pub(super) unsafe fn from_raw(frame: *mut ffi::zend_execute_data) -> Self {
        Self(frame)
    }

    #[inline]
    fn function(&self) -> &ffi::_zend_function__bindgen_ty_1 {
        // SAFETY: a frame keeps its function alive, and all kinds of function share this part.
        unsafe { &(*(*self.0).func).common }
    }

    #[inline]
    pub fn args(&self) -> &[Value] {
        // SAFETY: the frame holds this many arguments, which PHP code can't change.
        unsafe {
            let count = (*self.0).This.u2.num_args as usize;
            std::slice::from_raw_parts(self.0.cast::<Value>().add(FRAME_SLOTS), count)
        }
    }

    /// Holds the number of arguments against the method's signature.
    #[inline]
    pub fn check_count(&self) -> Result<()> {
        let function = self.function();
        let variadic = function.fn_flags & ffi::ZEND_ACC_VARIADIC != 0;
        let most = if variadic { u32::MAX } else { function.num_args };
        // SAFETY: the frame is the running one, which is what both errors describe.
        unsafe {
            if !(function.required_num_args..=most).contains(&(self.args().len() as u32)) {
                ffi::zend_wrong_parameters_count_error(function.required_num_args, most);
            } else if variadic && (*self.0).This.u1.type_info & ffi::ZEND_CALL_HAS_EXTRA_NAMED_PARAMS != 0 {
                ffi::zend_unexpected_extra_named_error();
            } else {
                return Ok(());
            }
        }
        Err(Throw::pending())
    }

    #[inline]
    pub fn this_object(&self) -> &Object {
        // SAFETY: the frame holds `$this`, typed as an object only if there is one.
        let this = unsafe { Value::borrow(&raw const (*self.0).This) };
        this.object().expect("an instance method")
    }

    #[inline]
    pub fn this<T: Native>(&self) -> &Obj<T> {
        self.this_object().downcast().expect("a method runs on an object of its class")
    }

    /// Replaces an argument with null, if it was given.
    pub(super) fn blank(&mut self, index: u32) {
        if let Some(slot) = self.args().get(index as usize).map(|_| FRAME_SLOTS + index as usize) {
            // SAFETY: the frame owns that slot, and `&mut self` shows that it is not borrowed.
            drop(unsafe { self.0.cast::<Value>().add(slot).replace(Value::NULL) });
        }
    }

    /// A `ValueError` that says of an argument what it "must" be.
    #[cold]
    pub fn bad_value(&self, index: u32, must: impl Display) -> Throw {
        Throw::new(Class::value_error(), must).in_argument(index)
    }

    /// The declared type of a parameter.
    pub(super) fn declared(&self, index: u32) -> ffi::zend_type {
        assert!(index < self.function().num_args);
        // SAFETY: the function has this parameter.
        unsafe { (*self.function().arg_info.add(index as usize)).type_ }
    }
}
