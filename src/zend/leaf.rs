//! Leaves: objects that the cycle collector never has to look at.
//!
//! A leaf can't become a root of a collection, and a heap of leaves is not walked. For PHP code to
//! see no difference, a leaf must lead to nothing that can be in a cycle, and freeing it must run no
//! PHP code: the collector frees what it was not shown at a time when half the garbage is gone.
//! So a leaf has no destructor and only scalar properties, and the hooks here end it when it is
//! about to get more.

use std::ffi::{c_int, c_void};

use super::native::state;
use super::{Native, Obj, ffi};

type Object = *mut ffi::zend_object;

impl<T> Obj<T> {
    #[inline]
    pub fn is_leaf(&self) -> bool {
        // SAFETY: this reference keeps the object alive.
        unsafe { is_leaf(self.as_ptr()) }
    }
}

impl<T: Native> Obj<T> {
    pub fn stop_being_leaf(&self) {
        // SAFETY: this reference keeps the object alive, and it holds a `T`.
        unsafe { stop_being_leaf::<T>(self.as_ptr()) };
    }
}

/// # Safety
/// `object` must be alive.
#[inline]
pub(super) unsafe fn is_leaf(object: Object) -> bool {
    // SAFETY: the caller vouches for the object.
    unsafe { (*object).gc.u.type_info & ffi::GC_NOT_COLLECTABLE != 0 }
}

/// # Safety
/// `object` must be alive and hold a `T`.
pub(super) unsafe fn stop_being_leaf<T: Native>(object: Object) {
    // SAFETY: the flag only says whether the object may become a root of a collection.
    unsafe {
        if is_leaf(object) {
            (*object).gc.u.type_info &= !ffi::GC_NOT_COLLECTABLE;
            state::<T>(object).stopped_being_leaf();
        }
    }
}

pub(super) fn add_hooks<T: Native>(handlers: &mut ffi::zend_object_handlers) {
    handlers.write_property = Some(write_property::<T>);
    handlers.get_property_ptr_ptr = Some(get_property_ptr_ptr::<T>);
    handlers.get_properties = Some(get_properties::<T>);
}

/// Whether objects of the class can be leaves.
///
/// # Safety
/// The class must be linked.
#[inline]
pub(super) unsafe fn suits(class: *const ffi::zend_class_entry) -> bool {
    // SAFETY: the caller vouches for the class.
    unsafe { (*class).destructor.is_null() && shows_new_properties(class) && has_only_scalar_properties(class) }
}

/// Whether each dynamic property is added through our handlers. Where they are allowed without a
/// deprecation, as they all are before PHP 8.2, the engine has a shortcut around those.
#[inline]
unsafe fn shows_new_properties(class: *const ffi::zend_class_entry) -> bool {
    #[cfg(php82)]
    const ALLOWED: Option<u32> = Some(ffi::ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES);
    #[cfg(not(php82))]
    const ALLOWED: Option<u32> = None;
    // SAFETY: the class is alive.
    ALLOWED.is_some_and(|flag| unsafe { (*class).ce_flags } & flag == 0)
}

#[inline]
unsafe fn has_only_scalar_properties(class: *const ffi::zend_class_entry) -> bool {
    // The type bits from null up to string.
    const SCALAR: u32 = (1 << ffi::IS_ARRAY) - (1 << ffi::IS_NULL);
    // SAFETY: a linked class has one entry for each property slot, null for an unused one.
    unsafe {
        (0..(*class).default_properties_count as usize).all(|slot| {
            let info = *(*class).properties_info_table.add(slot);
            info.is_null() || {
                let mask = (*info).type_.type_mask;
                mask != 0 && mask & !SCALAR == 0
            }
        })
    }
}

/// A dynamic property can hold anything, so a write that may add one ends a leaf.
#[inline]
unsafe fn before_write<T: Native>(object: Object, name: *mut ffi::zend_string) {
    const INACCESSIBLE: usize = usize::MAX;
    // SAFETY: the object and the name are alive, and any other result is a property's info.
    unsafe {
        let info = ffi::zend_get_property_info((*object).ce, name, 1);
        if info.is_null() || info.addr() != INACCESSIBLE && (*info).flags & ffi::ZEND_ACC_STATIC != 0 {
            stop_being_leaf::<T>(object);
        }
    }
}

unsafe extern "C" fn write_property<T: Native>(
    object: Object,
    name: *mut ffi::zend_string,
    value: *mut ffi::zval,
    cache: *mut *mut c_void,
) -> *mut ffi::zval {
    // SAFETY: the engine's own arguments.
    unsafe {
        before_write::<T>(object, name);
        ffi::zend_std_write_property(object, name, value, cache)
    }
}

unsafe extern "C" fn get_property_ptr_ptr<T: Native>(
    object: Object,
    name: *mut ffi::zend_string,
    access: c_int,
    cache: *mut *mut c_void,
) -> *mut ffi::zval {
    // SAFETY: the engine's own arguments.
    unsafe {
        before_write::<T>(object, name);
        ffi::zend_std_get_property_ptr_ptr(object, name, access, cache)
    }
}

/// Whoever gets the table may add to it, as `unserialize()` does.
unsafe extern "C" fn get_properties<T: Native>(object: Object) -> *mut ffi::HashTable {
    // SAFETY: the object is alive and holds a `T`.
    unsafe {
        stop_being_leaf::<T>(object);
        ffi::zend_std_get_properties(object)
    }
}
