//! The chain of calls that leads to the running function.

use std::iter;

use super::ffi::{self, zend_execute_data};

#[inline]
pub(super) fn running() -> *const zend_execute_data {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::executor()).current_execute_data }
}

/// Counts the frames that pass `test`, which must run no PHP. Those of a parked fiber are not in the chain.
pub(super) fn count(test: impl Fn(&zend_execute_data) -> bool) -> usize {
    // SAFETY: the frames that lead to the running one are alive, and stay so while no PHP runs.
    let alive = |frame: *const zend_execute_data| unsafe { frame.as_ref() };
    iter::successors(alive(running()), |frame| alive(frame.prev_execute_data)).filter(|frame| test(frame)).count()
}

/// How many calls of the running method are under way, itself among them.
pub fn recursion_depth() -> usize {
    // A closure has a copy of its method, so a method is told by its class and its name.
    let method = |frame: *const zend_execute_data| {
        // SAFETY: the frame is null or in the chain, and keeps its function alive. All functions begin with `common`.
        unsafe { frame.as_ref()?.func.as_ref().map(|it| (it.common.scope, it.common.function_name)) }
    };
    let running = method(running());
    count(|frame| method(frame) == running)
}
