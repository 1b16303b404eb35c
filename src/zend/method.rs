//! Calls one short method over and over, as a heap does with `compare()`.
//!
//! `zend_call_function` is ready for any callable and any arguments, which is a seventh of the time
//! of a sort. So a plain method gets its frame here, and all else is left to that function.

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::slice;

use super::call::FRAME_SLOTS;
use super::function::invoke;
use super::{Class, Code, Obj, Result, Throw, Value, ffi};

#[derive(Clone, Copy)]
struct Method {
    class: Class,
    name: &'static str,
    function: NonNull<ffi::zend_function>,
    /// The size of its frame in zvals, if it is [plain](Code).
    slots: Option<u32>,
}

/// Remembers a method for the class that it was last called on. It lives in a PHP object, so for
/// less long than any class.
#[derive(Default)]
pub struct MethodCache(Cell<Option<Method>>);

impl MethodCache {
    /// Gives the result if that is an integer.
    #[inline(always)]
    pub fn call<T>(&self, this: &Obj<T>, name: &'static str, argument: &Obj<T>) -> Result<Option<i64>> {
        let method = match self.0.get() {
            Some(method) if method.class == this.class() && ptr::eq(method.name, name) => method,
            _ => self.look_up(this.class(), name)?,
        };
        match method.slots {
            // SAFETY: the method is a plain one of this object's class, and nothing ran since the check.
            Some(slots) if is_ready_for(slots) => unsafe { run(method.function.as_ptr(), slots, this, argument) },
            _ => call_through_engine(method, this, argument),
        }
    }

    fn look_up(&self, class: Class, name: &'static str) -> Result<Method> {
        let function = class.callable_method(name, 0)?;
        // SAFETY: the method is of this class.
        let slots = unsafe { Code::if_plain(class, function) }.map(Code::frame_slots);
        let method = Method { class, name, function, slots };
        self.0.set(Some(method));
        Ok(method)
    }
}

/// Whether the engine would need no more than the frame: there is room for that, the caller is an
/// internal function, and neither an exception nor a borrowed scope is in the way.
#[inline(always)]
fn is_ready_for(slots: u32) -> bool {
    // SAFETY: the globals are this thread's, and a running frame keeps its function alive.
    unsafe {
        let executor = ffi::executor();
        let caller = (*executor).current_execute_data.as_ref().and_then(|frame| frame.func.as_ref());
        caller.is_some_and(|function| u32::from(function.type_) == ffi::ZEND_INTERNAL_FUNCTION)
            && (*executor).exception.is_null()
            && (*executor).fake_scope.is_null()
            && (*executor).vm_stack_end.offset_from((*executor).vm_stack_top) >= slots as isize
    }
}

/// # Safety
/// `method` must be a plain method of the class of `this`, with a frame of `slots`, for which the
/// engine [is ready](is_ready_for).
#[inline(always)]
unsafe fn run<T>(method: *mut ffi::zend_function, slots: u32, this: &Obj<T>, argument: &Obj<T>) -> Result<Option<i64>> {
    let (executor, mut result) = (ffi::executor(), Value::NULL);
    // SAFETY: the frame fits on the stack, and the engine fills in the rest of it. On leaving a top
    // frame it releases the variables, the argument among them, but not `$this` or the frame itself.
    unsafe {
        let (start, trace) = ((*executor).vm_stack_top, (*executor).jit_trace_num);
        (*executor).vm_stack_top = start.add(slots as usize);
        let frame = start.cast::<ffi::zend_execute_data>();
        (*frame).func = method;
        (*frame).This.value.obj = this.as_ptr();
        (*frame).This.u1.type_info = ffi::IS_OBJECT_EX | ffi::ZEND_CALL_TOP | ffi::ZEND_CALL_DYNAMIC;
        (*frame).This.u2.num_args = 1;
        Value::from(argument.clone()).move_to(start.add(FRAME_SLOTS));
        ffi::zend_init_func_execute_data(frame, method.cast(), result.as_mut_ptr());
        ffi::execute_ex(frame);
        ((*executor).vm_stack_top, (*executor).jit_trace_num) = (start, trace);
    }
    Throw::check().map(|()| result.int())
}

#[inline(never)]
fn call_through_engine<T>(method: Method, this: &Obj<T>, argument: &Obj<T>) -> Result<Option<i64>> {
    assert!(method.class == this.class());
    let argument = argument.lend();
    // SAFETY: the method is of this object's class.
    let result =
        unsafe { invoke(method.function.as_ptr(), this.as_ptr(), method.class.as_ptr(), slice::from_ref(&argument)) };
    Ok(result?.int())
}
