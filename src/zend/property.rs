//! An object's PHP properties, for classes that serialize themselves.

use std::iter;

use super::{Array, Class, Obj, Result, Throw, Value, ffi};

impl<T> Obj<T> {
    /// All properties, under the mangled names that `serialize()` uses.
    pub fn properties(&self) -> Array {
        let object = self.as_ptr();
        // SAFETY: the object is alive, and the duplicate of its table is ours.
        unsafe {
            if (*object).properties.is_null() && (*(*object).ce).default_properties_count == 0 {
                return Array::list::<Value>([]);
            }
            let table = ffi::zend_std_get_properties(object);
            Array::from_raw(ffi::zend_proptable_to_symtable(table, true))
        }
    }

    /// The inverse of [`Self::properties`]. As in `unserialize()`, types are checked, but neither
    /// a `set` hook nor `__set()` runs: the values have been through those already.
    pub fn restore_properties(&self, properties: &Array) -> Result<()> {
        properties.entries().try_for_each(|(key, value)| {
            let number = key.int().map(|int| int.to_string().into_bytes());
            let mangled = key.bytes().or(number.as_deref()).unwrap_or_default();
            let (owner, name) = unmangle(mangled);
            let scope = self.ancestor_named(owner).unwrap_or_else(|| self.declarer_of(name));
            self.restore_property(scope, name, &value)
        })
    }

    fn restore_property(&self, scope: Class, name: &[u8], value: &Value) -> Result<()> {
        #[cfg(php84)]
        if scope.property(name).is_some_and(|info| !info.hooks.is_null()) {
            let names = [scope.name_bytes().into(), name.into()];
            let property = super::Object::new(Class::builtin("ReflectionProperty"), &names)?;
            return property.call("setRawValue", &[self.clone().into(), value.clone()]).map(drop);
        }
        let was_inside = self.mark_inside_setter(name, true);
        let assigned = self.assign(scope, name, value);
        self.mark_inside_setter(name, was_inside);
        assigned
    }

    /// The engine does not call `__set()` for a name that it is running for. Returns the old mark.
    fn mark_inside_setter(&self, name: &[u8], is_inside: bool) -> bool {
        const IN_SET: u32 = 1 << 1;
        // SAFETY: an object whose class has `__set()` has room for these marks. The engine keeps
        // its own reference to the name, and the mark is written before any PHP code runs.
        unsafe {
            if (*self.class().as_ptr()).__set.is_null() {
                return false;
            }
            let name = Value::from(name);
            let string = name.pointer(ffi::IS_STRING).expect("a string");
            // PHP 8.1 knows the name again only if it has its hash already.
            ffi::zend_string_hash_func(string);
            let marks = ffi::zend_get_property_guard(self.as_ptr(), string);
            let old = marks.replace(*marks & !IN_SET | if is_inside { IN_SET } else { 0 });
            old & IN_SET != 0
        }
    }

    /// Assigns as code inside `scope` would.
    pub fn assign(&self, scope: Class, name: &[u8], value: &Value) -> Result<()> {
        let name = Value::from(name);
        let string = name.pointer(ffi::IS_STRING).expect("a string");
        // SAFETY: all four are alive, and the engine copies the value.
        unsafe { ffi::zend_update_property_ex(scope.as_ptr(), self.as_ptr(), string, value.as_ptr()) };
        Throw::check()
    }

    fn ancestor_named(&self, name: &[u8]) -> Option<Class> {
        iter::successors(Some(self.class()), |class| class.parent())
            .find(|class| class.name_bytes().eq_ignore_ascii_case(name))
    }

    /// Only the class that declares a readonly property may initialize it.
    fn declarer_of(&self, name: &[u8]) -> Class {
        let class = self.class();
        // SAFETY: a property is declared by the class or by an ancestor.
        class.property(name).map_or(class, |info| unsafe { Class::from_raw(info.ce) })
    }
}

impl Class {
    /// The declared property of that name, whoever may see it.
    pub(super) fn property(&self, name: &[u8]) -> Option<&ffi::zend_property_info> {
        // SAFETY: the class is alive, and its table holds pointers to property infos.
        unsafe {
            let table = &raw const (*self.as_ptr()).properties_info;
            let found = ffi::zend_hash_str_find(table, name.as_ptr().cast(), name.len()).as_ref()?;
            found.value.ptr.cast::<ffi::zend_property_info>().as_ref()
        }
    }
}

/// Splits `"\0Class\0name"`. A protected name has `*` for the class, and a public one no prefix.
fn unmangle(mangled: &[u8]) -> (&[u8], &[u8]) {
    match mangled.iter().rposition(|&byte| byte == 0) {
        Some(end) if end > 0 && mangled[0] == 0 => (&mangled[1..end], &mangled[end + 1..]),
        _ => (b"", mangled),
    }
}
