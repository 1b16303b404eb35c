//! The engine's C interface: ext-php-rs's bindings, and what they leave out.

use std::ffi::{c_char, c_int, c_void};

pub use ext_php_rs::ffi::*;

pub const SUCCESS: c_int = 0;
pub const FAILURE: c_int = -1;

// Bits of `zend_refcounted_h.u.type_info`.
pub const GC_NOT_COLLECTABLE: u32 = 1 << 4;
pub const GC_PROTECTED: u32 = 1 << 5;
pub const IS_OBJ_DESTRUCTOR_CALLED: u32 = 1 << 8;
pub const IS_OBJ_FREE_CALLED: u32 = 1 << 9;
/// The place in the collector's buffer, or zero.
pub const GC_ADDRESS: u32 = 0x0f_ffff << 10;
/// Zero is black.
pub const GC_COLOR: u32 = 0x30_0000 << 10;

/// In a zval's `type_info`.
pub const REFCOUNTED: u32 = IS_TYPE_REFCOUNTED << Z_TYPE_FLAGS_SHIFT;
pub const IS_STATIC: u32 = 15;
pub const ZEND_ACC_READONLY: u32 = 1 << 7;
pub const ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES: u32 = 1 << 15;
pub const ZEND_CALL_TOP: u32 = 1 << 17;
pub const ZEND_CALL_DYNAMIC: u32 = 1 << 25;
pub const ZEND_CALL_HAS_EXTRA_NAMED_PARAMS: u32 = 1 << 27;
pub const ZEND_IS_TENTATIVE_BIT: u32 = 1 << (_ZEND_SEND_MODE_SHIFT + 4);
pub const ZEND_UNCOMPARABLE: c_int = 1;

unsafe extern "C" {
    pub static zend_ce_closure: *mut zend_class_entry;
    pub static mut module_registry: HashTable;
    pub static mut gc_collect_cycles: unsafe extern "C" fn() -> c_int;
    pub static mut zend_execute_ex: unsafe extern "C" fn(frame: *mut zend_execute_data);
    pub static mut zend_observer_fcall_op_array_extension: c_int;

    pub fn zend_set_memory_limit(limit: usize) -> c_int;
    pub fn zend_mm_get_heap() -> *mut c_void;
    pub fn zend_mm_gc(heap: *mut c_void) -> usize;
    pub fn rc_dtor_func(counted: *mut zend_refcounted);
    pub fn zend_call_function(call: *mut zend_fcall_info, callee: *mut zend_fcall_info_cache) -> c_int;
    pub fn execute_ex(frame: *mut zend_execute_data);
    pub fn zend_init_func_execute_data(frame: *mut zend_execute_data, code: *mut zend_op_array, result: *mut zval);
    pub fn object_init_ex(result: *mut zval, class: *mut zend_class_entry) -> c_int;
    pub fn zend_get_property_info(
        class: *mut zend_class_entry,
        name: *mut zend_string,
        silent: c_int,
    ) -> *mut zend_property_info;
    pub fn zend_compare(a: *mut zval, b: *mut zval) -> c_int;
    pub fn zend_std_get_debug_info(object: *mut zend_object, is_temp: *mut c_int) -> *mut HashTable;
    pub fn zend_proptable_to_symtable(table: *mut HashTable, duplicate: bool) -> *mut HashTable;
    pub fn zend_hash_internal_pointer_reset_ex(table: *mut HashTable, position: *mut u32);
    pub fn zend_update_property_ex(
        scope: *mut zend_class_entry,
        object: *mut zend_object,
        name: *mut zend_string,
        value: *mut zval,
    );

    pub fn zend_parse_arg_long_slow(arg: *mut zval, to: *mut i64, number: u32) -> bool;
    pub fn zend_parse_arg_double_slow(arg: *mut zval, to: *mut f64, number: u32) -> bool;
    pub fn zend_parse_arg_bool_slow(arg: *mut zval, to: *mut bool, number: u32) -> bool;
    pub fn zend_parse_arg_number_slow(arg: *mut zval, to: *mut *mut zval, number: u32) -> bool;
    pub fn zend_parse_arg_str_slow(arg: *mut zval, to: *mut *mut zend_string, number: u32) -> bool;
    pub fn zend_type_to_string(declared: zend_type) -> *mut zend_string;
    #[cfg_attr(not(php83), link_name = "zend_zval_type_name")]
    pub fn zend_zval_value_name(value: *const zval) -> *const c_char;
    pub fn zend_argument_error(class: *mut zend_class_entry, number: u32, format: *const c_char, ...);
    pub fn zend_unexpected_extra_named_error();

    pub fn zend_class_implements(class: *mut zend_class_entry, count: c_int, ...);
    pub fn zend_enum_add_case_cstr(class: *mut zend_class_entry, name: *const c_char, value: *mut zval);
    pub fn zend_enum_get_case_cstr(class: *mut zend_class_entry, name: *const c_char) -> *mut zend_object;
    pub fn zend_declare_typed_property(
        class: *mut zend_class_entry,
        name: *mut zend_string,
        default: *mut zval,
        flags: c_int,
        doc_comment: *mut zend_string,
        declared: zend_type,
    ) -> *mut zend_property_info;
    #[cfg(php82)]
    pub fn zend_add_attribute(
        attributes: *mut *mut HashTable,
        name: *mut zend_string,
        argc: u32,
        flags: u32,
        offset: u32,
        line: u32,
    ) -> *mut c_void;

    pub fn zend_error(level: c_int, format: *const c_char, ...);
    pub fn zend_clear_exception();
    pub fn zend_exception_error(exception: *mut zend_object, level: c_int) -> c_int;
    pub fn zend_user_exception_handler();
    pub fn zend_fiber_switch_block();
    pub fn zend_fiber_switch_unblock();
    pub fn zend_fiber_switch_blocked() -> bool;
    pub fn zend_list_close(resource: *mut zend_resource);

    pub fn zend_ini_string(name: *const c_char, length: usize, original: c_int) -> *mut c_char;
    pub fn zend_unregister_ini_entries(module: c_int);
    pub fn display_ini_entries(module: *mut zend_module_entry);

    pub fn php_add_tick_function(tick: extern "C" fn(c_int, *mut c_void), data: *mut c_void);
    pub fn php_log_err_with_severity(message: *const c_char, severity: c_int);
    pub fn php_check_open_basedir_ex(path: *const c_char, warn: c_int) -> c_int;
    pub fn expand_filepath(path: *const c_char, into: *mut c_char) -> *mut c_char;
    pub fn php_call_shutdown_functions();
    pub fn php_free_shutdown_functions();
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
