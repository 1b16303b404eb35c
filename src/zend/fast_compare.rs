//! Whether a heap may call `compare()` through a frame of its own making, or answer for it with no
//! call at all. Both rest on the engine's insides, and would hide calls from a profiler.

use std::ptr;

use super::{ffi, ini};

/// Why it may not, in words for `php --ri`.
pub(super) fn obstacle() -> Option<&'static str> {
    if !ini::fast_compare() && !ini::IS_TESTED {
        Some("mexti.fast_compare is off, which is the default on this untested version of PHP")
    } else if !ini::fast_compare() {
        Some("mexti.fast_compare is off")
    } else if has_observers() || is_vm_wrapped() {
        Some("a profiler or debugger is watching calls")
    } else {
        None
    }
}

/// Whether an extension is told of each call, through the engine's observers.
fn has_observers() -> bool {
    // SAFETY: the engine writes this only while modules start.
    unsafe { ffi::zend_observer_fcall_op_array_extension != -1 }
}

/// Whether one has put itself in front of the VM instead.
fn is_vm_wrapped() -> bool {
    // SAFETY: only an extension writes this, and not while our code runs.
    let vm = unsafe { ffi::zend_execute_ex };
    !vm.is_some_and(|vm| ptr::fn_addr_eq(vm, ffi::execute_ex as unsafe extern "C" fn(_)))
}
