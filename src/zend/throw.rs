//! PHP exceptions as Rust errors.

use std::ffi::CString;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use super::{Class, Obj, Object, ffi};

pub type Result<T> = std::result::Result<T, Throw>;

/// An exception to throw on returning to PHP or, if empty, one that the engine has pending.
pub struct Throw(Option<Box<Exception>>);

struct Exception {
    class: Class,
    message: String,
    code: i64,
    argument: Option<u32>,
}

impl Throw {
    #[cold]
    pub fn new(class: Class, message: impl Display) -> Self {
        assert!(class.is(Class::throwable()));
        let message = message.to_string();
        Self(Some(Box::new(Exception { class, message, code: 0, argument: None })))
    }

    pub(super) fn pending() -> Self {
        Self(None)
    }

    pub fn with_code(mut self, code: i64) -> Self {
        if let Some(exception) = &mut self.0 {
            exception.code = code;
        }
        self
    }

    /// Blames the running method's argument at `index`: "f(): Argument #1 ($x) <message>".
    pub fn in_argument(mut self, index: u32) -> Self {
        if let Some(exception) = &mut self.0 {
            exception.argument = Some(index);
        }
        self
    }

    /// Fails if the engine has an exception pending, as it may after any PHP code has run.
    #[inline]
    pub fn check() -> Result<()> {
        // SAFETY: the globals are this thread's.
        if unsafe { (*ffi::executor()).exception.is_null() } { Ok(()) } else { Err(Self::pending()) }
    }

    /// Whether this is `exit()`, a delayed fatal error or the end of a fiber, which no `catch` stops.
    pub fn ends_script(&self) -> bool {
        // SAFETY: a pending exception is alive, and has a class.
        let pending = unsafe { (*ffi::executor()).exception.as_ref().map(|exception| Class::from_raw(exception.ce)) };
        self.0.is_none() && !pending.is_some_and(|class| class.is(Class::throwable()))
    }

    /// PHP's `catch (Throwable $e)`. `exit()` and the end of a fiber unwind too, and pass through.
    pub fn catch(self) -> Result<Object> {
        self.raise();
        // SAFETY: a pending exception is alive, and we take a reference before the engine drops its.
        unsafe {
            let pending = (*ffi::executor()).exception;
            if pending.is_null() || !Class::from_raw((*pending).ce).is(Class::throwable()) {
                return Err(Self::pending());
            }
            let exception = Obj::share(pending);
            ffi::zend_clear_exception();
            Ok(exception)
        }
    }

    /// Hands the exception to the engine.
    #[cold]
    pub(super) fn raise(self) {
        let Some(exception) = self.0 else { return };
        let (class, message) = (exception.class.as_ptr(), c_string(&exception.message));
        // SAFETY: the class is a throwable one, and the format takes the one string.
        unsafe {
            match exception.argument {
                Some(index) => ffi::zend_argument_error(class, index + 1, c"%s".as_ptr(), message.as_ptr()),
                None => _ = ffi::zend_throw_exception(class, message.as_ptr(), exception.code),
            }
        }
    }
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Runs code that the engine has called. An error or a panic becomes a pending exception.
#[inline(always)]
pub(super) fn from_engine<T>(body: impl FnOnce() -> Result<T>) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(Throw::new(Class::error(), "mexti hit an internal error; please report it")))
        .map_err(Throw::raise)
        .ok()
}
