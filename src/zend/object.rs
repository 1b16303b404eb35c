//! An owned reference to a PHP object.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};
use std::slice;

use super::{Class, Number, Value, ffi, value};

/// With a [`Native`](super::Native) type for `T`, it is known to hold one, and derefs to it.
#[repr(transparent)]
pub struct Obj<T>(NonNull<ffi::zend_object>, PhantomData<T>);

/// An object of any class.
pub type Object = Obj<()>;

impl<T> Obj<T> {
    /// Adds a reference.
    ///
    /// # Safety
    /// `object` must be alive and, if `T` is native, hold a `T`.
    #[inline]
    pub(super) unsafe fn share(object: *mut ffi::zend_object) -> Self {
        // SAFETY: the object is alive, so not null.
        unsafe {
            (*object).gc.refcount += 1;
            Self(NonNull::new_unchecked(object), PhantomData)
        }
    }

    #[inline]
    pub(super) fn as_ptr(&self) -> *mut ffi::zend_object {
        self.0.as_ptr()
    }

    #[inline]
    pub(super) fn into_raw(self) -> *mut ffi::zend_object {
        ManuallyDrop::new(self).as_ptr()
    }

    /// A view as a value, which takes no reference of its own.
    #[inline]
    pub(super) fn lend(&self) -> ManuallyDrop<Value> {
        // SAFETY: the value is never dropped, so the reference stays with `self`.
        ManuallyDrop::new(unsafe { Value::from_raw(self.as_ptr(), ffi::IS_OBJECT_EX) })
    }

    #[inline]
    pub fn as_object(&self) -> &Object {
        // SAFETY: the layout does not depend on `T`.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// Differs between all objects that are alive.
    #[inline]
    pub fn address(&self) -> u64 {
        self.as_ptr().addr() as u64
    }

    #[inline]
    pub fn into_object(self) -> Object {
        Obj(ManuallyDrop::new(self).0, PhantomData)
    }

    /// Drops a short-lived reference without making the object a root for the cycle collector,
    /// which would then walk all that it holds, and might do so now.
    #[inline]
    pub fn drop_quietly(self) {
        // SAFETY: this owns one of the references, and gives it up.
        unsafe {
            if (*self.as_ptr()).gc.refcount > 1 {
                (*self.into_raw()).gc.refcount -= 1;
            }
        }
    }

    #[inline]
    pub fn class(&self) -> Class {
        // SAFETY: this reference keeps the object alive, and an object has a class.
        unsafe { Class::from_raw((*self.as_ptr()).ce) }
    }

    /// The declared property in a slot, if it holds a number.
    #[inline]
    pub fn number_in(&self, slot: usize) -> Option<Number> {
        // SAFETY: this reference keeps the object alive, and no PHP runs while the slot is read.
        Number::of(unsafe { slots(self.as_ptr()) }.get(slot)?)
    }
}

impl<T> Clone for Obj<T> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: this reference keeps the object alive.
        unsafe { Self::share(self.as_ptr()) }
    }
}

impl<T> Drop for Obj<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this owns a reference, and an object starts with its header.
        unsafe { value::release(self.as_ptr().cast()) };
    }
}

impl Value {
    #[inline]
    pub fn object(&self) -> Option<&Object> {
        // SAFETY: an `Object` is a transparent pointer, as the payload at offset 0 is.
        (self.kind() == ffi::IS_OBJECT).then(|| unsafe { &*ptr::from_ref(self).cast() })
    }

    /// The object, if it is an instance of this class or interface of PHP's own.
    pub fn instance_of(&self, class: &str) -> Option<&Object> {
        self.object().filter(|object| object.class().is(Class::builtin(class)))
    }

    /// What PHP calls this in a `TypeError`.
    pub fn type_name(&self) -> String {
        if let Some(object) = self.object() {
            return object.class().name();
        }
        // SAFETY: the zval is valid, and for anything but an object the name is a constant.
        let name = unsafe { CStr::from_ptr(ffi::zend_zval_value_name(self.as_ptr())) };
        name.to_string_lossy().into_owned()
    }
}

impl<T> From<Obj<T>> for Value {
    #[inline]
    fn from(object: Obj<T>) -> Self {
        // SAFETY: the object's reference passes to the value.
        unsafe { Self::from_raw(object.into_raw(), ffi::IS_OBJECT_EX) }
    }
}

/// The declared properties, set or not.
///
/// # Safety
/// The object must stay alive, and no PHP may run, for `'a`.
pub(super) unsafe fn slots<'a>(object: *mut ffi::zend_object) -> &'a [Value] {
    // SAFETY: the object was allocated with this many slots.
    unsafe {
        let count = (*(*object).ce).default_properties_count as usize;
        slice::from_raw_parts((&raw const (*object).properties_table).cast(), count)
    }
}
