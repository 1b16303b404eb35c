//! Makes objects, as PHP's `new` does.

use std::mem::ManuallyDrop;
use std::ptr;

use super::function::invoke;
use super::{Class, Object, Result, Throw, Value, ffi};

impl Class {
    /// The class that a string names. This may autoload it.
    pub fn load(name: &Value) -> Result<Option<Self>> {
        let Some(name) = name.pointer(ffi::IS_STRING) else { return Ok(None) };
        // SAFETY: the name is alive, and without flags only linked classes are found.
        let entry = unsafe { ffi::zend_lookup_class_ex(name, ptr::null_mut(), 0) };
        // SAFETY: what was found is such a class.
        Throw::check().map(|()| (!entry.is_null()).then(|| unsafe { Self::from_raw(entry) }))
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

    /// Runs the constructor, if there is one and the calling PHP code may use it.
    fn construct(&self, arguments: &[Value]) -> Result<()> {
        // SAFETY: every object has this handler, which gives null or a method of its class.
        unsafe {
            let get_constructor = (*(*self.as_ptr()).handlers).get_constructor.expect("a required handler");
            let constructor = get_constructor(self.as_ptr());
            if constructor.is_null() {
                return Throw::check();
            }
            invoke(constructor, self.as_ptr(), self.class().as_ptr(), arguments).map(drop)
        }
    }
}
