//! Ends a [leaf](super::leaf) when it becomes a key of a `WeakMap`.
//!
//! From PHP 8.3 on, the collector goes from such a key to its value, which may lead back to the key
//! or have a destructor. The engine tells an object nothing of this, so the map's writes are hooked.

use std::sync::{OnceLock, RwLock};

use super::{Call, Class, Startup, Value, ffi, leaf};

type Object = *mut ffi::zend_object;
type Write = unsafe extern "C" fn(Object, *mut ffi::zval, *mut ffi::zval);
type Method = unsafe extern "C" fn(*mut ffi::zend_execute_data, *mut ffi::zval);
type EndLeaf = unsafe fn(Object);

/// The classes that have leaves, by the address of their handlers.
static WATCHED: RwLock<Vec<(usize, EndLeaf)>> = RwLock::new(Vec::new());
static REPLACED: OnceLock<(Write, Method)> = OnceLock::new();

pub(super) fn watch(handlers: *const ffi::zend_object_handlers, end_leaf: EndLeaf) {
    WATCHED.write().expect("only the starting thread writes").push((handlers.addr(), end_leaf));
}

pub(super) fn install(_: &Startup) {
    let class = Class::builtin("WeakMap").as_ptr();
    // SAFETY: no thread runs PHP yet. The engine fills this table at startup, so it is writable.
    unsafe {
        let write = (*(*class).default_object_handlers.cast_mut()).write_dimension.replace(write_dimension);
        let method = ffi::find::<ffi::zend_function>(&raw const (*class).function_table, "offsetSet");
        let method = (*method).internal_function.handler.replace(offset_set);
        REPLACED.get_or_init(|| write.zip(method).expect("a WeakMap can be written to"));
    }
}

fn before_write(key: &Value) {
    let Some(object) = key.referent().pointer::<ffi::zend_object>(ffi::IS_OBJECT) else { return };
    // SAFETY: the key keeps the object alive, and its handlers tell which state it holds.
    unsafe {
        if leaf::is_leaf(object) {
            let watched = WATCHED.read().expect("only the starting thread writes");
            let mine = watched.iter().filter(|(handlers, _)| *handlers == (*object).handlers.addr());
            mine.for_each(|(_, end_leaf)| end_leaf(object));
        }
    }
}

unsafe extern "C" fn write_dimension(map: Object, key: *mut ffi::zval, value: *mut ffi::zval) {
    // SAFETY: these are the engine's own arguments. The key is null in `$map[] = $value`.
    unsafe {
        if !key.is_null() {
            before_write(Value::borrow(key));
        }
        REPLACED.wait().0(map, key, value);
    }
}

unsafe extern "C" fn offset_set(frame: *mut ffi::zend_execute_data, result: *mut ffi::zval) {
    // SAFETY: the engine is calling that method.
    unsafe {
        Call::from_raw(frame).args().iter().take(1).for_each(before_write);
        REPLACED.wait().1(frame, result);
    }
}
