//! A descriptor as a PHP stream.

use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd, OwnedFd, RawFd};
use std::ptr;

use nix::libc::{O_CLOEXEC, dup3};

use super::{Value, ffi};

unsafe extern "C" {
    /// A PHP that has no `zero_position` ignores the extra argument.
    fn _php_stream_fopen_from_fd(
        fd: RawFd,
        mode: *const std::ffi::c_char,
        persistent_id: *const std::ffi::c_char,
        zero_position: bool,
    ) -> *mut ffi::php_stream;
}

/// The script owns the descriptor, and may close it at any time.
#[derive(Clone)]
pub struct Stream {
    resource: Value,
    fd: RawFd,
}

impl Stream {
    pub fn reading(fd: OwnedFd) -> Option<Self> {
        let fd = fd.into_raw_fd();
        // SAFETY: the stream takes the descriptor over, and its resource's first reference is ours.
        unsafe {
            let stream = _php_stream_fopen_from_fd(fd, c"r".as_ptr(), ptr::null(), false);
            (!stream.is_null()).then(|| Self { resource: Value::from_raw((*stream).res, ffi::IS_RESOURCE_EX), fd })
        }
    }

    pub fn is_open(&self) -> bool {
        let resource = self.resource.pointer::<ffi::zend_resource>(ffi::IS_RESOURCE);
        // SAFETY: our reference keeps the resource, whose type becomes -1 when it is closed.
        resource.is_some_and(|resource| unsafe { (*resource).type_ } != -1)
    }

    /// Makes the stream, if it is still open, stand for another file.
    pub fn redirect(&self, to: BorrowedFd) {
        if self.is_open() {
            // SAFETY: an open stream still owns its descriptor, which stays valid.
            unsafe { dup3(to.as_raw_fd(), self.fd, O_CLOEXEC) };
        }
    }
}

impl From<Stream> for Value {
    fn from(stream: Stream) -> Self {
        stream.resource
    }
}
