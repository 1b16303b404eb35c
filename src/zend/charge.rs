//! Makes memory of ours count towards `memory_limit` and `memory_get_usage()`.
//!
//! It takes as much from PHP's allocator, and never touches it. So the system gives it no pages.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

use super::ffi;

/// It lives in a PHP object, which sets it to zero when it is released.
#[derive(Default)]
pub struct Charge {
    block: Cell<Option<NonNull<c_void>>>,
    bytes: Cell<usize>,
}

impl Charge {
    /// This may end in the fatal error for `memory_limit`.
    #[inline]
    pub fn set(&self, bytes: usize) {
        if bytes != self.bytes.get() {
            self.change(bytes);
        }
    }

    #[cold]
    fn change(&self, bytes: usize) {
        self.bytes.set(0);
        // SAFETY: the block came from this request's allocator, and is forgotten as it is freed.
        unsafe {
            self.block.take().inspect(|block| ffi::_efree(block.as_ptr()));
            self.block.set((bytes > 0).then(|| NonNull::new(ffi::_emalloc(bytes))).flatten());
        }
        self.bytes.set(bytes);
    }
}
