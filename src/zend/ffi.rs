//! The engine's C interface.
//!
//! ext-php-rs generates nearly all of it from PHP's headers; .cargo/config.toml says which names.
//! Only what it can't reach is declared here: macros, and headers that it does not include.

use std::ffi::{c_int, c_void};

#[cfg(not(php83))]
pub use ext_php_rs::ffi::zend_zval_type_name as zend_zval_value_name;
pub use ext_php_rs::ffi::*;

pub const SUCCESS: c_int = ZEND_RESULT_CODE_SUCCESS;
pub const FAILURE: c_int = ZEND_RESULT_CODE_FAILURE;

// Bits of `zend_refcounted_h.u.type_info` that are private to zend_gc.c.
/// The place in the collector's buffer, or zero.
pub const GC_ADDRESS: u32 = 0x0f_ffff << 10;
/// Zero is black.
pub const GC_COLOR: u32 = 0x30_0000 << 10;

/// In a zval's `type_info`.
pub const REFCOUNTED: u32 = IS_TYPE_REFCOUNTED << Z_TYPE_FLAGS_SHIFT;
pub const ZEND_IS_TENTATIVE_BIT: u32 = 1 << (_ZEND_SEND_MODE_SHIFT + 4);

unsafe extern "C" {
    pub static zend_ce_closure: *mut zend_class_entry;
    pub static mut zend_observer_fcall_op_array_extension: c_int;

    #[cfg(php82)]
    pub fn zend_add_attribute(
        attributes: *mut *mut HashTable,
        name: *mut zend_string,
        argc: u32,
        flags: u32,
        offset: u32,
        line: u32,
    ) -> *mut c_void;
    #[cfg(php_zts)]
    pub fn ts_resource_ex(id: c_int, thread: *mut c_void) -> *mut c_void;
    pub fn zend_fiber_switch_block();
    pub fn zend_fiber_switch_unblock();
    pub fn zend_fiber_switch_blocked() -> bool;
    pub fn zend_observer_fiber_switch_register(switched: extern "C" fn(from: *mut c_void, to: *mut c_void));
    pub fn php_add_tick_function(tick: extern "C" fn(c_int, *mut c_void), data: *mut c_void);
}

/// This thread's executor globals, which live as long as the thread runs PHP.
#[inline]
pub fn executor() -> *mut zend_executor_globals {
    #[cfg(not(php_zts))]
    return &raw mut executor_globals;
    // SAFETY: the accessor only computes an address.
    #[cfg(php_zts)]
    return unsafe { ext_php_rs_executor_globals() };
}

/// This thread's compiler globals.
#[inline]
pub fn compiler() -> *mut zend_compiler_globals {
    #[cfg(not(php_zts))]
    return &raw mut compiler_globals;
    // SAFETY: the accessor only computes an address.
    #[cfg(php_zts)]
    return unsafe { ext_php_rs_compiler_globals() };
}

/// # Safety
/// `string` must stay alive and unchanged for `'a`.
pub unsafe fn string_bytes<'a>(string: *const zend_string) -> &'a [u8] {
    // SAFETY: a zend_string holds `len` bytes from `val` on.
    unsafe { std::slice::from_raw_parts((&raw const (*string).val).cast(), (*string).len) }
}

/// Looks up a table of pointers, such as functions or classes. Null if there is no such key.
///
/// # Safety
/// `table` must be a live table of `*mut T`, with keys in lower case.
pub unsafe fn find<T>(table: *const HashTable, name: &str) -> *mut T {
    // SAFETY: the table is live, and the name is valid for its length.
    unsafe { zend_hash_str_find_ptr_lc(table, name.as_ptr().cast(), name.len()).cast() }
}

/// The zvals of a table, and nothing of its keys.
///
/// # Safety
/// `table` must stay alive and unchanged while the iterator is used.
pub unsafe fn values(table: *mut HashTable) -> impl Iterator<Item = *mut zval> {
    let mut position = 0;
    // SAFETY: the table is alive, and both calls pass over its gaps.
    std::iter::from_fn(move || unsafe {
        let value = zend_hash_get_current_data_ex(table, &raw mut position);
        zend_hash_move_forward_ex(table, &mut position);
        (!value.is_null()).then_some(value)
    })
}

pub fn sapi_name() -> &'static std::ffi::CStr {
    // SAFETY: the name is a constant.
    unsafe { std::ffi::CStr::from_ptr((*ext_php_rs_sapi_module()).name) }
}

/// Rust's tests run without PHP, yet link the code that would release a value.
#[cfg(test)]
mod absent {
    #[unsafe(no_mangle)]
    extern "C" fn rc_dtor_func() {
        unreachable!("a test has no PHP values");
    }

    #[unsafe(no_mangle)]
    extern "C" fn gc_possible_root() {
        unreachable!("a test has no PHP values");
    }
}
