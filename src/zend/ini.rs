//! Settings in php.ini.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};

use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};

use super::{Startup, ffi};

/// Whether the tests run on this version of PHP: all but 8.3.
pub(super) const IS_TESTED: bool = !cfg!(php83) || cfg!(php84);

thread_local! {
    static MAX_TIMERS: Cell<u32> = const { Cell::new(0) };
    static FAST_COMPARE: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn fast_compare() -> bool {
    FAST_COMPARE.get()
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
    static ENTRIES: IniEntryDefs<3> = IniEntryDefs::new([
        IniEntryDef {
            on_modify: Some(set_fast_compare),
            ..IniEntryDef::new(c"mexti.fast_compare", if IS_TESTED { c"1" } else { c"0" }, IniEntryPermission::System)
        },
        IniEntryDef {
            on_modify: Some(set_max_timers),
            ..IniEntryDef::new(c"mexti.max_timers", c"10000000", IniEntryPermission::All)
        },
        IniEntryDef::end(),
    ]);
    IniEntryDef::register(ENTRIES.as_slice(), module);
}

unsafe extern "C" fn set_fast_compare(
    _: *mut ffi::zend_ini_entry,
    value: *mut ffi::zend_string,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    _: c_int,
) -> c_int {
    // SAFETY: the value is null or a live string.
    FAST_COMPARE.set(!value.is_null() && unsafe { ffi::zend_ini_parse_bool(value) });
    ffi::SUCCESS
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
