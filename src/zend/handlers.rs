//! The engine's object handlers for native classes.
//!
//! The engine calls each with a live object of that class, so one that holds a `T`.

use std::cell::Cell;
use std::ffi::c_int;

use super::native::{offset, state};
use super::object::slots;
use super::throw::from_engine;
use super::{Array, Class, Native, Throw, Tracer, Value, array, collector, ffi, free, leaf};

type Object = *mut ffi::zend_object;

/// `==` recurses, so this keeps it within even a fiber's stack.
const MAX_COMPARED_DEPTH: u32 = 1000;

thread_local! {
    static COMPARING: Cell<u32> = const { Cell::new(0) };
}

/// Forgets what a fatal error left behind.
pub(super) fn reset() {
    COMPARING.set(0);
}

/// # Safety
/// Only while the module starts, with the class that `T` is registered as.
pub(super) unsafe fn install<T: Native>(class: *mut ffi::zend_class_entry) {
    // SAFETY: no thread runs PHP yet, so nothing reads the table or the class.
    unsafe {
        let mut handlers = ffi::std_object_handlers;
        handlers.offset = offset::<T>() as c_int;
        handlers.free_obj = Some(free::free::<T>);
        handlers.clone_obj = T::CLONE.map(|_| clone::<T> as _);
        handlers.get_gc = Some(get_gc::<T>);
        handlers.get_debug_info = Some(get_debug_info::<T>);
        handlers.compare = Some(compare::<T>);
        if T::STARTS_AS_LEAF {
            leaf::add_hooks::<T>(&mut handlers);
            #[cfg(php83)]
            super::weak_map::watch(T::native_class().handlers(), leaf::stop_being_leaf::<T>);
        }
        T::native_class().handlers().write(handlers);
        (*class).__bindgen_anon_2.create_object = Some(create::<T>);
    }
}

unsafe extern "C" fn create<T: Native>(class: *mut ffi::zend_class_entry) -> Object {
    // SAFETY: the allocation has room for the state, the object and the class's properties. The
    // state and handlers are set before anything that can fail leaves the object in the store.
    unsafe {
        let size = offset::<T>() + size_of::<ffi::zend_object>();
        let memory = ffi::ext_php_rs_zend_object_alloc(size, class);
        memory.cast::<T>().write(T::default());
        let object: Object = memory.byte_add(offset::<T>()).cast();
        ffi::zend_object_std_init(object, class);
        (*object).handlers = T::native_class().handlers();
        if (*class).default_properties_count > 0 {
            ffi::object_properties_init(object, class);
        }
        if T::STARTS_AS_LEAF && leaf::suits(class) {
            (*object).gc.u.type_info |= ffi::GC_NOT_COLLECTABLE;
        }
        object
    }
}

unsafe extern "C" fn clone<T: Native>(from: Object) -> Object {
    // SAFETY: both objects are alive and hold a `T`.
    unsafe {
        let to = create::<T>((*from).ce);
        if !leaf::is_leaf(from) {
            leaf::stop_being_leaf::<T>(to);
        }
        if let Some(copy) = T::CLONE {
            copy(state(from), state(to));
        }
        ffi::zend_objects_clone_members(to, from);
        to
    }
}

unsafe extern "C" fn get_gc<T: Native>(
    object: Object,
    values: *mut *mut ffi::zval,
    count: *mut c_int,
) -> *mut ffi::HashTable {
    // SAFETY: the object is alive and holds a `T`. Its table of properties, if it has one, covers
    // the slots too, so each property is reported once.
    unsafe {
        let mut tracer = Tracer::over(state(object), T::trace);
        if (*object).properties.is_null() {
            slots(object).iter().for_each(|slot| tracer.value(slot));
        }
        let (start, len) = tracer.finish();
        collector::make_room(len);
        (*values, *count) = (start, len as c_int);
        (*object).properties
    }
}

/// Shows the state as private properties, unless the class has its own `__debugInfo()`.
unsafe extern "C" fn get_debug_info<T: Native>(object: Object, is_temp: *mut c_int) -> *mut ffi::HashTable {
    // SAFETY: the object is alive and holds a `T`. The duplicate is ours until it is returned.
    unsafe {
        if !(*(*object).ce).__debugInfo.is_null() {
            return ffi::zend_std_get_debug_info(object, is_temp);
        }
        let table = ffi::zend_array_dup(ffi::zend_std_get_properties(object));
        let owner = T::native_class().class.get().name();
        for (name, value) in from_engine(|| Ok(state::<T>(object).fields())).unwrap_or_default() {
            array::set(table, &format!("\0{owner}\0{name}"), value);
        }
        *is_temp = 1;
        table
    }
}

unsafe extern "C" fn compare<T: Native>(a: *mut ffi::zval, b: *mut ffi::zval) -> c_int {
    // SAFETY: both zvals are valid. The copies keep the objects alive, whatever PHP code a
    // comparison of their contents runs.
    unsafe {
        let (a, b) = (Value::borrow(a).clone(), Value::borrow(b).clone());
        let by_properties = ffi::zend_std_compare_objects(a.as_ptr(), b.as_ptr());
        let [Some(a), Some(b)] = [&a, &b].map(|value| value.object()?.downcast::<T>()) else {
            return by_properties;
        };
        if by_properties != 0 || a.as_ptr() == b.as_ptr() {
            return by_properties;
        }
        let flags = &raw mut (*a.as_ptr()).gc.u.type_info;
        let by_state = from_engine(|| {
            let depth = COMPARING.get();
            if *flags & ffi::GC_PROTECTED != 0 || depth == MAX_COMPARED_DEPTH {
                return Err(Throw::new(Class::error(), "Nesting level too deep - recursive dependency?"));
            }
            let [a, b] = [a, b].map(|object| Value::from(Array::list(object.comparable())));
            *flags |= ffi::GC_PROTECTED;
            COMPARING.set(depth + 1);
            let order = ffi::zend_compare(a.as_ptr(), b.as_ptr());
            COMPARING.set(depth);
            *flags &= !ffi::GC_PROTECTED;
            Ok(order)
        });
        by_state.unwrap_or(ffi::ZEND_UNCOMPARABLE as c_int)
    }
}
