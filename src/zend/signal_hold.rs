//! Holds timers and async signal handlers back while a method of ours is halfway through its work.
//!
//! A heap calls `compare()` in the middle of a change, and can't be changed again until that ends.
//! A handler that landed there would fail for no fault of its own. So the hooks ask [`must_wait`],
//! and an interrupt that had to wait is raised again when the method ends or its fiber is parked.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;

use super::{Class, Result, Startup, Value, engine, era, ffi, frames};

#[derive(Clone, Copy, PartialEq)]
struct Holder {
    frame: *const ffi::zend_execute_data,
    era: u32,
}

thread_local! {
    /// The methods that hold signals back, with those in parked fibers.
    static HOLDERS: RefCell<Vec<Holder>> = const { RefCell::new(Vec::new()) };
    static IS_WAITING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn install(_: &Startup) {
    extern "C" fn switched(_from: *mut c_void, _to: *mut c_void) {
        interrupt_again();
    }
    // SAFETY: no thread runs PHP yet. Unlike an observer of calls, this changes no compiled code.
    unsafe { ffi::zend_observer_fiber_switch_register(switched) };
}

/// Forgets what a fatal error left behind.
pub(super) fn reset() {
    HOLDERS.take();
    IS_WAITING.set(false);
}

/// Holds signals back in all PHP code that `body` calls. If that fails, handlers run before this returns.
#[inline]
pub fn holding_signals<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    let holder = Holder { frame: frames::running(), era: era() };
    HOLDERS.with_borrow_mut(|holders| holders.push(holder));
    let result = body();
    HOLDERS.with_borrow_mut(|holders| {
        holders.iter().rposition(|&known| known == holder).map(|index| holders.swap_remove(index))
    });
    if result.is_err() && IS_WAITING.get() {
        interrupt_before_unwinding();
    }
    interrupt_again();
    result
}

/// pcntl drops the signals that it finds while an exception is pending. So the exception is set
/// aside, as it is for a destructor. `exit()` and the end of a fiber unwind too, and are left alone.
#[cold]
fn interrupt_before_unwinding() {
    let executor = ffi::executor();
    // SAFETY: the running frame is our method's, so the engine has not begun to unwind its caller.
    // The exception's reference goes back to the engine, by itself or behind a newer exception.
    unsafe {
        let pending = (*executor).exception;
        if pending.is_null() || !Class::from_raw((*pending).ce).is(Class::throwable()) {
            return;
        }
        IS_WAITING.set(false);
        (*executor).exception = ptr::null_mut();
        if let Some(interrupt) = ffi::zend_interrupt_function {
            interrupt((*executor).current_execute_data);
        }
        match (*executor).exception {
            newer if newer.is_null() => (*executor).exception = pending,
            newer if Class::from_raw((*newer).ce).is(Class::throwable()) => {
                ffi::zend_exception_set_previous(newer, pending);
            }
            _ => drop(Value::from_raw(pending, ffi::IS_OBJECT_EX)),
        }
    }
}

/// Whether the running code was called by a holder. If so, an interrupt follows later.
pub(super) fn must_wait() -> bool {
    let is_held = HOLDERS.with_borrow(|holders| {
        !holders.is_empty() && frames::count(|frame| holders.contains(&Holder { frame, era: era() })) > 0
    });
    if is_held {
        IS_WAITING.set(true);
    }
    is_held
}

#[inline]
fn interrupt_again() {
    if IS_WAITING.take() {
        engine::interrupt();
    }
}
