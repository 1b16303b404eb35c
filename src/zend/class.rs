//! PHP classes: finding them, and asking about them.

use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use super::{Startup, ffi};

/// A class, which lasts at least until the end of the request.
#[derive(Clone, Copy, PartialEq)]
pub struct Class(NonNull<ffi::zend_class_entry>);

macro_rules! engine_classes {
    ($($name:ident: $entry:ident,)*) => {$(
        #[inline]
        pub fn $name() -> Self {
            // SAFETY: the engine sets this before any module starts, and never changes it.
            unsafe { Self::from_raw(ffi::$entry) }
        }
    )*};
}

impl Class {
    engine_classes! {
        closure: zend_ce_closure,
        throwable: zend_ce_throwable,
        error: zend_ce_error,
        type_error: zend_ce_type_error,
        value_error: zend_ce_value_error,
    }

    /// # Safety
    /// `entry` must be a linked class.
    #[inline]
    pub(super) unsafe fn from_raw(entry: *mut ffi::zend_class_entry) -> Self {
        // SAFETY: a class is not null.
        Self(unsafe { NonNull::new_unchecked(entry) })
    }

    #[inline]
    pub(super) fn as_ptr(self) -> *mut ffi::zend_class_entry {
        self.0.as_ptr()
    }

    /// A class that every PHP has.
    pub fn builtin(name: &str) -> Self {
        Self::find(name).expect("a class that every PHP has")
    }

    /// A class that has been declared. This does not autoload.
    pub fn find(name: &str) -> Option<Self> {
        // SAFETY: the table holds classes.
        let entry = unsafe { ffi::find((*ffi::compiler()).class_table, name) };
        NonNull::new(entry).map(Self)
    }

    pub(super) fn name_bytes(&self) -> &[u8] {
        // SAFETY: a class keeps its name.
        unsafe { ffi::string_bytes((*self.as_ptr()).name) }
    }

    /// As PHP prints it: an anonymous class's name goes on after a NUL.
    pub fn name(self) -> String {
        let shown = self.name_bytes().split(|&byte| byte == 0).next();
        String::from_utf8_lossy(shown.unwrap_or_default()).into_owned()
    }

    pub(super) fn parent(self) -> Option<Self> {
        // SAFETY: in a linked class, the union holds the parent and not its name.
        NonNull::new(unsafe { (*self.as_ptr()).__bindgen_anon_1.parent }).map(Self)
    }

    /// PHP's `instanceof`.
    pub fn is(self, other: Self) -> bool {
        // SAFETY: both classes are alive.
        self == other || unsafe { ffi::instanceof_function_slow(self.as_ptr(), other.as_ptr()) }
    }
}

/// Where one of our classes is kept once it is declared.
pub struct ClassSlot(AtomicPtr<ffi::zend_class_entry>);

impl ClassSlot {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub fn get(&self) -> Class {
        Class(NonNull::new(self.0.load(Relaxed)).expect("a declared class"))
    }

    /// While the module starts, every class is one that lasts as long as the process.
    pub fn set(&self, _: &Startup, class: Class) {
        self.0.store(class.as_ptr(), Relaxed);
    }
}
