//! Calls from Rust into PHP.

use std::ffi::CStr;
use std::ptr::{self, NonNull};
use std::{mem, slice};

use super::{Class, Object, Result, Throw, Value, ffi};

/// # Safety
/// `function` must be alive, and `this` an object that it can run on, or null if it takes none.
#[inline(always)]
pub(super) unsafe fn invoke(
    function: *mut ffi::zend_function,
    this: *mut ffi::zend_object,
    scope: *mut ffi::zend_class_entry,
    arguments: &[Value],
) -> Result<Value> {
    let mut result = Value::NULL;
    // SAFETY: zeroed fields say "none". The engine copies the arguments, and the result has
    // nothing to release. This is `zend_call_known_function`, less a call that shows in profiles.
    let status = unsafe {
        let mut call = ffi::zend_fcall_info {
            size: size_of::<ffi::zend_fcall_info>(),
            function_name: mem::zeroed(),
            retval: result.as_mut_ptr(),
            params: arguments.as_ptr().cast_mut().cast(),
            object: this,
            param_count: arguments.len() as u32,
            named_params: ptr::null_mut(),
        };
        let mut callee = ffi::zend_fcall_info_cache {
            function_handler: function,
            called_scope: scope,
            object: this,
            ..mem::zeroed()
        };
        let status = ffi::zend_call_function(&mut call, &mut callee);
        mem::forget(call);
        status
    };
    // The engine refuses to call when it is shutting down, and then wants no exception either.
    if status != ffi::SUCCESS {
        return Err(Throw::pending());
    }
    Throw::check()?;
    Ok(match result.kind() {
        ffi::IS_REFERENCE => result.plain(),
        ffi::IS_UNDEF => Value::NULL,
        _ => result,
    })
}

/// A global function.
#[derive(Clone, Copy)]
pub struct Function(NonNull<ffi::zend_function>);

impl Function {
    /// One of PHP's own functions, unless it is missing or disabled.
    pub fn find(name: &str) -> Option<Self> {
        // SAFETY: the table holds functions, all of which start with their type.
        unsafe {
            let function = NonNull::new(ffi::find::<ffi::zend_function>((*ffi::compiler()).function_table, name))?;
            (u32::from(function.as_ref().type_) == ffi::ZEND_INTERNAL_FUNCTION).then_some(Self(function))
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| Throw::new(Class::error(), format!("mexti needs the function {name}()")))
    }

    pub(super) fn as_ptr(self) -> *mut ffi::zend_function {
        self.0.as_ptr()
    }

    pub fn call(self, arguments: &[Value]) -> Result<Value> {
        // SAFETY: an internal function lasts as long as its module, and this one is no method.
        unsafe { invoke(self.as_ptr(), ptr::null_mut(), ptr::null_mut(), arguments) }
    }
}

impl Class {
    /// The method, and its `ZEND_ACC_*` flags.
    fn method(self, name: &str) -> Option<(NonNull<ffi::zend_function>, u32)> {
        // SAFETY: the class is alive, and its table holds functions.
        unsafe {
            let method = ffi::find::<ffi::zend_function>(&raw const (*self.as_ptr()).function_table, name);
            NonNull::new(method).map(|method| (method, method.as_ref().common.fn_flags))
        }
    }

    pub fn has_instance_method(self, name: &str) -> bool {
        self.method(name).is_some_and(|(_, flags)| flags & ffi::ZEND_ACC_STATIC == 0)
    }

    /// The method, if it has a body and is static exactly if that is wanted.
    pub(super) fn callable_method(self, name: &str, wanted: u32) -> Result<NonNull<ffi::zend_function>> {
        match self.method(name) {
            Some((method, flags)) if flags & (ffi::ZEND_ACC_STATIC | ffi::ZEND_ACC_ABSTRACT) == wanted => Ok(method),
            _ => Err(Throw::new(Self::error(), format!("Cannot call {}::{name}()", self.name()))),
        }
    }

    pub fn call_static(self, name: &str, arguments: &[Value]) -> Result<Value> {
        let method = self.callable_method(name, ffi::ZEND_ACC_STATIC)?;
        // SAFETY: the method is this class's, and static.
        unsafe { invoke(method.as_ptr(), ptr::null_mut(), self.as_ptr(), arguments) }
    }
}

impl Object {
    pub fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        let method = self.class().callable_method(name, 0)?;
        // SAFETY: the method is of this object's class.
        unsafe { invoke(method.as_ptr(), self.as_ptr(), self.class().as_ptr(), arguments) }
    }
}

/// Any callable, as a `Closure`. It is resolved once, in the scope of the code that gave it: later
/// a private method would be refused, and the engine's stand-in for `__call` would be gone.
#[derive(Clone)]
pub struct Callback(pub(super) Object);

impl Callback {
    /// The inner error says why the value is not callable.
    #[inline]
    pub fn resolve(value: &Value) -> Result<std::result::Result<Self, String>> {
        match value.object() {
            Some(object) if object.class() == Class::closure() => Ok(Ok(Self(object.clone()))),
            _ => Self::convert(value),
        }
    }

    fn convert(value: &Value) -> Result<std::result::Result<Self, String>> {
        // Any deprecation is for `fromCallable()` to report. PHP 8.1 has none, nor this flag.
        let suppress_deprecations = if cfg!(php82) { 1 << 1 } else { 0 };
        let mut error = ptr::null_mut();
        // SAFETY: the value is valid, the other pointers are optional, and an error is ours to free.
        let (callable, why) = unsafe {
            use ptr::null_mut;
            let callable = ffi::zend_is_callable_ex(
                value.as_ptr(),
                null_mut(),
                suppress_deprecations,
                null_mut(),
                null_mut(),
                &mut error,
            );
            let mut why = String::new();
            if !error.is_null() {
                why = CStr::from_ptr(error).to_string_lossy().into_owned();
                ext_php_rs::alloc::efree(error.cast());
            }
            (callable, why)
        };
        Throw::check()?;
        if !callable {
            return Ok(Err(why));
        }
        let closure = Class::closure().call_static("fromCallable", slice::from_ref(value))?;
        Ok(closure.object().cloned().map(Self).ok_or(why))
    }

    #[inline]
    pub fn call(&self, arguments: &[Value]) -> Result<()> {
        let (mut scope, mut function, mut this) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        // SAFETY: a `Closure` has this handler, which always succeeds, and keeps what it gives alive.
        unsafe {
            let get_closure = (*(*self.0.as_ptr()).handlers).get_closure.expect("a closure");
            get_closure(self.0.as_ptr(), &mut scope, &mut function, &mut this, false);
            drop(invoke(function, this, scope, arguments)?);
        }
        Throw::check()
    }
}

impl From<Callback> for Value {
    fn from(callback: Callback) -> Self {
        callback.0.into()
    }
}
