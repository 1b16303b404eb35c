//! Arrays whose memory is all taken at the start.
//!
//! Filling one can't end in a fatal error, so it may be done while a structure is borrowed or
//! halfway through a change.

use std::mem;

use super::{Array, ArrayKey, Value, ffi};

pub struct ListBuilder(Array);

pub struct MapBuilder(Array);

impl ListBuilder {
    pub fn with_room(len: usize) -> Self {
        let array = Array::with_capacity(len);
        // SAFETY: the array is new.
        unsafe { ffi::zend_hash_real_init_packed(array.table()) };
        Self(array)
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        // SAFETY: the array is not shared yet, and takes over the value's reference.
        unsafe { ffi::zend_hash_next_index_insert(self.0.table(), value.as_ptr()) };
        mem::forget(value);
    }

    pub fn finish(self) -> Array {
        self.0
    }
}

impl MapBuilder {
    pub fn with_room(len: usize) -> Self {
        let array = Array::with_capacity(len);
        if len > 0 {
            // SAFETY: the array is new.
            unsafe { ffi::zend_hash_real_init_mixed(array.table()) };
        }
        Self(array)
    }

    /// The key must be an [`ArrayKey`] that is not in the array yet.
    #[inline]
    pub fn add(&mut self, key: &Value, value: Value) {
        // SAFETY: the array is not shared yet. It takes a reference to a string, and the value's.
        unsafe {
            match key.pointer(ffi::IS_STRING) {
                Some(string) => ffi::zend_hash_add_new(self.0.table(), string, value.as_ptr()),
                None => {
                    let int = key.int().expect("an array key").cast_unsigned();
                    ffi::zend_hash_index_add_new(self.0.table(), int, value.as_ptr())
                }
            }
        };
        mem::forget(value);
    }

    /// As [`Self::add`], for any key. False, with nothing added, if the array has it.
    pub fn add_if_new(&mut self, key: &ArrayKey, value: Value) -> bool {
        // SAFETY: the array and the key are alive, and are only read.
        let found = unsafe {
            match key {
                ArrayKey::Int(int) => ffi::zend_hash_index_find(self.0.table(), int.cast_unsigned()),
                ArrayKey::String(key) => {
                    ffi::zend_hash_find(self.0.table(), key.pointer(ffi::IS_STRING).expect("a string"))
                }
            }
        };
        found.is_null().then(|| self.add(&key.to_value(), value)).is_some()
    }

    pub fn finish(self) -> Array {
        self.0
    }
}
