//! An owned reference to a PHP object.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use super::{Class, Number, Result, Throw, Value, ffi, handlers, value};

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
        Number::of(unsafe { handlers::slots(self.as_ptr()) }.get(slot)?)
    }
}

impl Object {
    /// A new object, whose constructor has not run.
    pub fn blank(class: Class) -> Result<Self> {
        let mut value = Value::NULL;
        // SAFETY: the class is alive, and the value has nothing to release.
        unsafe { ffi::object_init_ex(value.as_mut_ptr(), class.as_ptr()) };
        value.object().cloned().ok_or_else(Throw::pending)
    }

    /// PHP's `new`.
    pub fn new(class: Class, arguments: &[Value]) -> Result<Self> {
        let object = Self::blank(class)?;
        let constructed = object.construct(arguments);
        if constructed.is_err() {
            // As in PHP, an object whose constructor failed is not destructed.
            // SAFETY: the object is alive.
            unsafe { (*object.as_ptr()).gc.u.type_info |= ffi::IS_OBJ_DESTRUCTOR_CALLED };
        }
        constructed.map(|()| object)
    }

    /// PHP's `new` with a temporary for its argument, so the constructor has the only reference.
    /// `ArrayIterator` copies a shared array, and on PHP 8.1 crashes if memory runs out then.
    pub fn new_owning(class: Class, argument: Value) -> Result<Self> {
        let argument = ManuallyDrop::new(argument);
        let object = Self::blank(class)?;
        if let Some(counted) = argument.counted() {
            // SAFETY: we give our reference up and never use it again. The call takes its own
            // before any PHP runs, and if it is not made, the value only leaks.
            unsafe { (*counted).refcount -= 1 };
        }
        object.construct(std::slice::from_ref(&argument)).map(|()| object)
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
