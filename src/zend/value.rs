//! An owned PHP value.

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::{mem, ptr};

use super::ffi;

/// Laid out as a zval, and owns one reference to what it points at.
#[repr(C)]
pub struct Value {
    /// A pointer, or the bits of an integer or a float.
    payload: *mut c_void,
    type_info: u32,
    /// Belongs to whatever holds the zval.
    spare: u32,
}

const _: () = assert!(size_of::<Value>() == size_of::<ffi::zval>());

impl Value {
    pub const NULL: Self = Self::new(ptr::null_mut(), ffi::IS_NULL);

    const fn new(payload: *mut c_void, type_info: u32) -> Self {
        Self { payload, type_info, spare: 0 }
    }

    /// # Safety
    /// `type_info` must describe `pointer`, and the caller gives up one reference to it.
    #[inline]
    pub(super) unsafe fn from_raw<T>(pointer: *mut T, type_info: u32) -> Self {
        Self::new(pointer.cast(), type_info)
    }

    /// # Safety
    /// `zval` must stay alive and unchanged for `'a`.
    #[inline]
    pub(super) unsafe fn borrow<'a>(zval: *const ffi::zval) -> &'a Self {
        // SAFETY: the layouts are the same, and the caller vouches for the rest.
        unsafe { &*zval.cast() }
    }

    /// # Safety
    /// `zval` must be writable, and hold nothing that needs releasing.
    #[inline]
    pub(super) unsafe fn move_to(self, zval: *mut ffi::zval) {
        let target = zval.cast::<Self>();
        // SAFETY: the layouts are the same, and the reference passes to `zval`.
        unsafe { ((*target).payload, (*target).type_info) = (self.payload, self.type_info) };
        mem::forget(self);
    }

    /// The payload, which keeps the reference, and `type_info`.
    #[inline]
    pub(super) fn into_parts(self) -> (*mut c_void, u32) {
        let value = mem::ManuallyDrop::new(self);
        (value.payload, value.type_info)
    }

    /// For engine functions that only read their argument.
    #[inline]
    pub(super) fn as_ptr(&self) -> *mut ffi::zval {
        ptr::from_ref(self).cast_mut().cast()
    }

    #[inline]
    pub(super) fn as_mut_ptr(&mut self) -> *mut ffi::zval {
        ptr::from_mut(self).cast()
    }

    /// One of the engine's `IS_*` types.
    #[inline]
    pub(super) fn kind(&self) -> u32 {
        self.type_info & 0xff
    }

    /// The payload, if the value is of that pointer type.
    #[inline]
    pub(super) fn pointer<T>(&self, kind: u32) -> Option<*mut T> {
        (self.kind() == kind).then_some(self.payload.cast())
    }

    #[inline]
    pub(super) fn counted(&self) -> Option<*mut ffi::zend_refcounted_h> {
        self.pointer(self.kind()).filter(|_| self.type_info & ffi::REFCOUNTED != 0)
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        self.kind() == ffi::IS_NULL
    }

    /// Whether this can be part of a reference cycle.
    #[inline]
    pub fn can_cycle(&self) -> bool {
        self.counted().is_some() && self.kind() != ffi::IS_STRING
    }

    #[inline]
    pub fn int(&self) -> Option<i64> {
        (self.kind() == ffi::IS_LONG).then_some(self.payload.addr() as i64)
    }

    #[inline]
    pub fn float(&self) -> Option<f64> {
        (self.kind() == ffi::IS_DOUBLE).then_some(f64::from_bits(self.payload.addr() as u64))
    }

    pub fn bool(&self) -> Option<bool> {
        matches!(self.kind(), ffi::IS_TRUE | ffi::IS_FALSE).then(|| self.kind() == ffi::IS_TRUE)
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        // SAFETY: this value keeps the string alive, and PHP copies a shared string to change it.
        self.pointer(ffi::IS_STRING).map(|string| unsafe { ffi::string_bytes(string) })
    }

    /// Looks through a PHP reference. The result must not be kept while PHP code runs.
    #[inline]
    pub(super) fn referent(&self) -> &Self {
        match self.pointer::<ffi::zend_reference>(ffi::IS_REFERENCE) {
            // SAFETY: this value keeps the reference alive, and only PHP code changes what that holds.
            Some(reference) => unsafe { Self::borrow(&raw const (*reference).val) },
            None => self,
        }
    }

    /// A copy that looks through a PHP reference.
    #[inline]
    pub(super) fn plain(&self) -> Self {
        self.referent().clone()
    }
}

/// Gives up a reference, as the engine's `i_zval_ptr_dtor` does.
///
/// # Safety
/// The caller must own a reference to `counted`.
#[inline]
pub(super) unsafe fn release(counted: *mut ffi::zend_refcounted_h) {
    const NO_NEW_ROOT: u32 = ffi::GC_NOT_COLLECTABLE | ffi::GC_ADDRESS | ffi::GC_COLOR;
    // SAFETY: the reference keeps the header alive until it is given up.
    unsafe {
        (*counted).refcount -= 1;
        if (*counted).refcount == 0 {
            ffi::rc_dtor_func(counted.cast());
        } else if (*counted).u.type_info & NO_NEW_ROOT == 0 {
            ffi::gc_possible_root(counted.cast());
        }
    }
}

impl Drop for Value {
    #[inline]
    fn drop(&mut self) {
        if self.counted().is_some() {
            // SAFETY: this value owns a reference, and is not used again.
            unsafe { ffi::zval_ptr_dtor(self.as_mut_ptr()) };
        }
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        if let Some(counted) = self.counted() {
            // SAFETY: this value keeps the header alive.
            unsafe { (*counted).refcount += 1 };
        }
        Self::new(self.payload, self.type_info)
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::NULL
    }
}

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::NULL
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(bool: bool) -> Self {
        Self::new(ptr::null_mut(), if bool { ffi::IS_TRUE } else { ffi::IS_FALSE })
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(int: i64) -> Self {
        Self::new(ptr::without_provenance_mut(int as usize), ffi::IS_LONG)
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Self::from(count as i64)
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(float: f64) -> Self {
        Self::new(ptr::without_provenance_mut(float.to_bits() as usize), ffi::IS_DOUBLE)
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        // SAFETY: the bytes are copied. The result is ours, or a short interned string.
        unsafe {
            let string = ffi::ext_php_rs_zend_string_init(bytes.as_ptr().cast(), bytes.len(), false);
            let interned = (*string).gc.u.type_info & ffi::GC_IMMUTABLE != 0;
            Self::from_raw(string, if interned { ffi::IS_STRING } else { ffi::IS_STRING_EX })
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::NULL, Into::into)
    }
}

/// A value that can be replaced through a shared reference. It never lends its contents out.
#[derive(Default)]
pub struct ValueCell(pub(super) UnsafeCell<Value>);

impl ValueCell {
    #[inline]
    pub fn get(&self) -> Value {
        // SAFETY: no other reference to the contents exists, and cloning runs no PHP.
        unsafe { (*self.0.get()).clone() }
    }

    /// Returns the old value, so that its destructor runs only once the new one is in place.
    #[inline]
    pub fn replace(&self, value: Value) -> Value {
        // SAFETY: no other reference to the contents exists.
        unsafe { self.0.get().replace(value) }
    }
}

/// `int|float`.
#[derive(Clone, Copy)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        value.int().map(Self::Int).or_else(|| value.float().map(Self::Float))
    }

    pub fn to_float(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }
}
