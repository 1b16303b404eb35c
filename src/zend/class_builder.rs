//! Declares our classes and enums.

use std::ffi::CStr;
use std::{mem, ptr};

use super::throw::c_string;
use super::{Call, Class, ClassSlot, Native, Obj, Object, Result, Startup, Value, call, ffi, handlers, signature};

/// An enum of ours, with cases and no values.
pub struct EnumSlot(ClassSlot, &'static [&'static CStr]);

impl EnumSlot {
    pub const fn new(cases: &'static [&'static CStr]) -> Self {
        Self(ClassSlot::new(), cases)
    }

    pub fn declare(&self, startup: &Startup, name: &CStr) {
        // SAFETY: the module is starting, and the engine copies the names.
        unsafe {
            let class = ffi::zend_register_internal_enum(name.as_ptr(), ffi::IS_UNDEF as u8, ptr::null());
            // Not every PHP does this for an extension's enum.
            (*class).ce_flags |= ffi::ZEND_ACC_FINAL;
            for case in self.1 {
                ffi::zend_enum_add_case_cstr(class, case.as_ptr(), ptr::null_mut());
            }
            self.0.set(startup, Class::from_raw(class));
        }
    }

    pub fn is_case(&self, value: &Value, index: usize) -> bool {
        value.object().is_some_and(|given| given.address() == self.case(index).address())
    }

    pub fn case(&self, index: usize) -> Object {
        // SAFETY: the enum was declared with this case, and the engine keeps its object.
        unsafe { Obj::share(ffi::zend_enum_get_case_cstr(self.0.get().as_ptr(), self.1[index].as_ptr())) }
    }
}

/// Declares a class. See [`signature`] for how methods are written.
#[must_use]
pub struct ClassBuilder<'a> {
    startup: &'a Startup,
    name: &'static str,
    parent: Option<Class>,
    interfaces: Vec<Class>,
    flags: u32,
    methods: Vec<ffi::zend_function_entry>,
    properties: Vec<&'static str>,
    secrets: Vec<(&'static str, u32)>,
}

impl<'a> ClassBuilder<'a> {
    pub fn new(startup: &'a Startup, name: &'static str) -> Self {
        Self {
            startup,
            name,
            parent: None,
            interfaces: Vec::new(),
            flags: 0,
            methods: Vec::new(),
            properties: Vec::new(),
            secrets: Vec::new(),
        }
    }

    pub fn extends(mut self, parent: Class) -> Self {
        self.parent = Some(parent);
        self
    }

    pub fn implements(mut self, interface: &str) -> Self {
        self.interfaces.push(Class::builtin(interface));
        self
    }

    /// Final, and without dynamic properties.
    pub fn sealed(mut self) -> Self {
        self.flags |= ffi::ZEND_ACC_FINAL | ffi::ZEND_ACC_NO_DYNAMIC_PROPERTIES;
        self
    }

    pub fn not_serializable(mut self) -> Self {
        self.flags |= ffi::ZEND_ACC_NOT_SERIALIZABLE;
        self
    }

    pub fn method<F, R>(self, signature: &str, _body: F) -> Self
    where
        F: Fn(&mut Call) -> Result<R> + Copy,
        R: Into<Value>,
    {
        self.with_method(signature, Some(call::handler::<F, R, true>))
    }

    /// A method that is called whatever the number of arguments.
    pub fn uncounted_method<F, R>(self, signature: &str, _body: F) -> Self
    where
        F: Fn(&mut Call) -> Result<R> + Copy,
        R: Into<Value>,
    {
        self.with_method(signature, Some(call::handler::<F, R, false>))
    }

    pub fn abstract_method(self, signature: &str) -> Self {
        self.with_method(&format!("abstract {signature}"), None)
    }

    fn with_method(mut self, signature: &str, handler: ffi::zif_handler) -> Self {
        self.methods.push(signature::function_entry(signature, handler));
        self
    }

    /// A public readonly property, written as `type $name`.
    pub fn readonly(mut self, declaration: &'static str) -> Self {
        self.properties.push(declaration);
        self
    }

    /// Gives a method's parameter the attribute `SensitiveParameter`, which PHP has from 8.2 on.
    pub fn secret(mut self, method: &'static str, index: u32) -> Self {
        self.secrets.push((method, index));
        self
    }

    pub fn declare(mut self) -> Class {
        // SAFETY: the module is starting. A zeroed entry is how the engine's own macros begin one,
        // and a zeroed function ends the list, which the class keeps pointing at.
        let class = unsafe {
            self.methods.push(mem::zeroed());
            let mut entry: ffi::zend_class_entry = mem::zeroed();
            entry.name = interned(self.name);
            entry.info.internal.builtin_functions = signature::keep_list(self.methods);
            #[cfg(php83)]
            (entry.default_object_handlers = &raw const ffi::std_object_handlers);
            let parent = self.parent.map_or(ptr::null_mut(), Class::as_ptr);
            let class = ffi::zend_register_internal_class_ex(&mut entry, parent);
            (*class).ce_flags |= self.flags;
            for interface in self.interfaces {
                ffi::zend_class_implements(class, 1, interface.as_ptr());
            }
            Class::from_raw(class)
        };
        self.properties.iter().for_each(|declaration| declare_readonly(class, declaration));
        #[cfg(php82)]
        self.secrets.iter().for_each(|&(method, index)| mark_secret(class, method, index));
        class
    }

    /// Declares the class whose objects hold a `T`. Methods that it inherits find no state of the
    /// parent's in them, so they must be written for both.
    pub fn declare_native<T: Native>(self) {
        let (startup, class) = (self.startup, self.declare());
        // SAFETY: the module is starting, and this is the class for `T`.
        unsafe {
            handlers::install::<T>(class.as_ptr());
            #[cfg(php83)]
            ((*class.as_ptr()).default_object_handlers = T::native_class().handlers());
        }
        T::native_class().class.set(startup, class);
    }
}

/// Only while the module starts.
fn interned(text: &str) -> *mut ffi::zend_string {
    // SAFETY: the engine has set the function by then, and it copies the text.
    unsafe { ffi::zend_string_init_interned.expect("set at startup")(c_string(text).as_ptr(), text.len(), true) }
}

fn declare_readonly(class: Class, declaration: &str) {
    let (declared, name) = declaration.split_once(" $").expect("a type and a name");
    let declared = match signature::parse_type(declared) {
        (type_mask, None) => ffi::zend_type { ptr: ptr::null_mut(), type_mask },
        (mask, Some(name)) => {
            ffi::zend_type { ptr: interned(&name).cast(), type_mask: mask | ffi::_ZEND_TYPE_NAME_BIT }
        }
    };
    let flags = (ffi::ZEND_ACC_PUBLIC | ffi::ZEND_ACC_READONLY) as i32;
    // SAFETY: the module is starting, and a zeroed zval is "undefined": no default.
    unsafe {
        ffi::zend_declare_typed_property(
            class.as_ptr(),
            interned(name),
            &mut mem::zeroed(),
            flags,
            ptr::null_mut(),
            declared,
        )
    };
}

#[cfg(php82)]
fn mark_secret(class: Class, method: &str, index: u32) {
    const PERSISTENT: u32 = 1;
    // SAFETY: the module is starting, and the class's table holds functions.
    unsafe {
        let method = ffi::find::<ffi::zend_function>(&raw const (*class.as_ptr()).function_table, method);
        assert!(!method.is_null());
        let attributes = &raw mut (*method).common.attributes;
        ffi::zend_add_attribute(attributes, interned("SensitiveParameter"), 0, PERSISTENT, index + 1, 0);
    }
}
