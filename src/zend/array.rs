//! PHP arrays: built once, then read.

use std::{iter, ptr};

use super::{Class, Object, Result, Value, ffi};

#[derive(Clone)]
#[repr(transparent)]
pub struct Array(Value);

impl Array {
    /// # Safety
    /// The caller gives up its reference to `table`, which must not be immutable.
    pub(super) unsafe fn from_raw(table: *mut ffi::HashTable) -> Self {
        // SAFETY: a mutable array is refcounted and collectable.
        Self(unsafe { Value::from_raw(table, ffi::IS_ARRAY_EX) })
    }

    pub(super) fn with_capacity(capacity: usize) -> Self {
        // SAFETY: the new array is ours.
        unsafe { Self::from_raw(ffi::_zend_new_array(capacity as u32)) }
    }

    pub(super) fn table(&self) -> *mut ffi::HashTable {
        self.0.pointer(ffi::IS_ARRAY).expect("an array")
    }

    pub fn list<T: Into<Value>>(values: impl IntoIterator<Item = T>) -> Self {
        let values = values.into_iter();
        let array = Self::with_capacity(values.size_hint().0);
        for value in values {
            let value = value.into();
            // SAFETY: the array is not shared yet, and takes over the value's reference.
            unsafe { ffi::zend_hash_next_index_insert(array.table(), value.as_ptr()) };
            std::mem::forget(value);
        }
        array
    }

    /// The keys must not be numeric.
    pub fn map<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let array = Self::with_capacity(0);
        // SAFETY: the array is not shared yet.
        entries.into_iter().for_each(|(key, value)| unsafe { set(array.table(), key.as_ref(), value) });
        array
    }

    pub fn len(&self) -> usize {
        // SAFETY: this value keeps the array alive.
        unsafe { (*self.table()).nNumOfElements as usize }
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        // SAFETY: the array is alive, and what is found is copied at once.
        unsafe {
            let found = ffi::zend_hash_str_find(self.table(), key.as_ptr().cast(), key.len());
            (!found.is_null()).then(|| Value::borrow(found).plain())
        }
    }

    /// Copies of the keys and values, with PHP references looked through.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut position = 0;
        // SAFETY: the array is alive.
        unsafe { ffi::zend_hash_internal_pointer_reset_ex(self.table(), &mut position) };
        // SAFETY: the array outlives the iterator, and PHP copies a shared array to change it.
        iter::from_fn(move || unsafe {
            let found = ffi::zend_hash_get_current_data_ex(self.table(), &mut position);
            if found.is_null() {
                return None;
            }
            let mut key = Value::NULL;
            ffi::zend_hash_get_current_key_zval_ex(self.table(), key.as_mut_ptr(), &raw mut position);
            ffi::zend_hash_move_forward_ex(self.table(), &mut position);
            Some((key, Value::borrow(found).plain()))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.entries().map(|(_, value)| value)
    }

    /// An `ArrayIterator` over it.
    pub fn into_iterator(self) -> Result<Object> {
        // PHP 8.1 crashes if memory runs out for the iterator's first, empty array. This frees one for it.
        drop(Self::with_capacity(0));
        Object::new_owning(Class::builtin("ArrayIterator"), self.into())
    }
}

/// # Safety
/// `table` must be a live array that nothing else refers to.
pub(super) unsafe fn set(table: *mut ffi::HashTable, key: &str, value: Value) {
    // SAFETY: the key is copied, and the array takes over the value's reference.
    unsafe { ffi::zend_hash_str_update(table, key.as_ptr().cast(), key.len(), value.as_ptr()) };
    std::mem::forget(value);
}

impl From<Array> for Value {
    fn from(array: Array) -> Self {
        array.0
    }
}

impl Value {
    pub fn array(&self) -> Option<&Array> {
        // SAFETY: an `Array` is a transparent `Value` of this type.
        (self.kind() == ffi::IS_ARRAY).then(|| unsafe { &*ptr::from_ref(self).cast() })
    }
}
