//! What a child that serves many runs asks of the engine between two of them.

use crate::zend::{Result, Throw, ffi};

/// How much of PHP's memory is in use.
pub fn heap_size() -> usize {
    // SAFETY: it reads a counter of this thread's.
    unsafe { ffi::zend_memory_usage(false) }
}

/// `memory_limit`, if there is one.
pub fn heap_limit() -> Option<usize> {
    // SAFETY: the globals are this thread's.
    usize::try_from(unsafe { (*ffi::ext_php_rs_process_globals()).memory_limit }).ok()
}

/// Prints what the open output buffers hold, and closes them. It may run their handlers.
pub fn end_output_buffers() -> Result<()> {
    // SAFETY: it is what `ob_end_flush()` does for each buffer, and the engine refuses it inside a handler.
    unsafe { ffi::php_output_end_all() };
    Throw::check()
}
