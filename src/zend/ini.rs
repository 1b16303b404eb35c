//! Settings in php.ini.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::mem;

use super::signature::keep_list;
use super::{Startup, ffi};

thread_local! {
    static MAX_TIMERS: Cell<u32> = const { Cell::new(0) };
}

#[inline]
pub fn max_timers() -> usize {
    MAX_TIMERS.get() as usize
}

/// One of PHP's own settings; empty if it is not set.
pub fn get(name: &str) -> Vec<u8> {
    // SAFETY: the engine gives null or a C string, which is copied at once.
    unsafe {
        let value = ffi::zend_ini_string(name.as_ptr().cast(), name.len(), 0);
        if value.is_null() { Vec::new() } else { CStr::from_ptr(value).to_bytes().into() }
    }
}

pub(super) fn declare(_: &Startup, module: c_int) {
    let (name, default) = (c"mexti.max_timers", c"10000000");
    // SAFETY: the module is starting. A zeroed definition is valid, and ends the list.
    unsafe {
        let max_timers = ffi::zend_ini_entry_def {
            name: name.as_ptr(),
            name_length: name.count_bytes() as u16,
            value: default.as_ptr(),
            value_length: default.count_bytes() as u32,
            modifiable: ffi::PHP_INI_ALL as u8,
            on_modify: Some(set_max_timers),
            ..mem::zeroed()
        };
        ffi::zend_register_ini_entries(keep_list(vec![max_timers, mem::zeroed()]), module);
    }
}

/// The engine calls this on each thread, and whenever the setting changes or is restored.
unsafe extern "C" fn set_max_timers(
    _: *mut ffi::zend_ini_entry,
    value: *mut ffi::zend_string,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    _: c_int,
) -> c_int {
    // SAFETY: the value is null or a live string.
    let text = (!value.is_null()).then(|| String::from_utf8_lossy(unsafe { ffi::string_bytes(value) }));
    let Some(limit) = text.and_then(|text| text.trim().parse().ok()) else {
        let message = c"mexti.max_timers must be a whole number from 0 to 4294967295";
        // SAFETY: the format takes no arguments.
        unsafe { ffi::zend_error(ffi::E_WARNING as c_int, message.as_ptr()) };
        return ffi::FAILURE;
    };
    MAX_TIMERS.set(limit);
    ffi::SUCCESS
}
