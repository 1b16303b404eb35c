//! The state of the running script, and the ways to end it.

use std::ffi::{CStr, OsStr, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use nix::libc;

pub use super::error_log::log;
use super::throw::c_string;
use super::{Class, Result, Throw, Value, ffi, lifecycle};
use crate::os::signal;

/// Whether a fatal error has jumped over the frames that were running then.
#[inline]
pub fn has_bailed_out() -> bool {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::compiler()).unclean_shutdown }
}

/// Fails once it is too late to keep anything: it would outlive the request.
#[inline]
pub fn require_request() -> Result<()> {
    if lifecycle::in_request() { Ok(()) } else { Err(Throw::new(Class::error(), "The request has ended")) }
}

pub fn require_cli(feature: &str) -> Result<()> {
    let sapi = ffi::sapi_name();
    if sapi == c"cli" {
        return require_request();
    }
    let sapi = sapi.to_string_lossy();
    Err(Throw::new(Class::error(), format!("{feature} works only in the CLI, not under {sapi}")))
}

/// Lends the flag that makes the VM call [`Extension::interrupted`](super::Extension::interrupted).
fn with_interrupt_flag<T>(action: impl FnOnce(&AtomicBool) -> T) -> T {
    // SAFETY: the field is one byte, which the engine reads and writes atomically. It is this
    // thread's, so it outlasts the call.
    action(unsafe { AtomicBool::from_ptr((&raw mut (*ffi::executor()).vm_interrupt).cast()) })
}

pub(super) fn interrupt() {
    with_interrupt_flag(|flag| flag.store(true, Relaxed));
}

pub fn is_interrupted() -> bool {
    with_interrupt_flag(|flag| flag.load(Relaxed))
}

/// Has the deadline signal interrupt the VM of the thread that gets it. Our other threads block it.
pub fn interrupt_on_deadline_signal() {
    extern "C" fn handler(_: c_int) {
        with_interrupt_flag(|flag| flag.store(true, Relaxed));
    }
    // SAFETY: a zeroed action is valid, and the handler is async-signal-safe. Without SA_RESTART,
    // it ends as many blocking calls as a signal can.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as *const () as usize;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal::deadline_signal(), &action, std::ptr::null_mut());
    }
    signal::unblock(signal::deadline_signal());
}

/// Differs between all fibers that are alive, the main one included.
pub fn current_fiber() -> usize {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::executor()).current_fiber_context.addr() }
}

/// Lets the engine act on an interrupt: async signal handlers, time limits and the like.
pub fn handle_interrupt() -> Result<()> {
    // It checks for one after each internal function, and this one does nothing else of note.
    Class::builtin("Fiber").call_static("getCurrent", &[]).map(drop)
}

/// Runs `body` as PHP runs a signal handler: it can't suspend the fiber that it interrupted.
pub fn without_fiber_switches<T>(body: impl FnOnce() -> T) -> T {
    // SAFETY: this only counts. A job's child resets the count, but never returns here.
    unsafe { ffi::zend_fiber_switch_block() };
    let result = body();
    // SAFETY: it matches the call above.
    unsafe { ffi::zend_fiber_switch_unblock() };
    result
}

/// Keeps errors from being shown or logged, until this step of a child's [life](super::child::Life) ends.
pub fn silence_errors() {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::executor()).error_reporting = 0 };
}

/// # Safety
/// It jumps to the engine, so the Rust frames in between must hold no lock or borrow.
pub(super) unsafe fn fatal_error(message: &str) -> ! {
    // SAFETY: the format takes the one string, and the caller vouches for the jump.
    unsafe {
        ffi::zend_error(ffi::E_ERROR as c_int, c"%s".as_ptr(), c_string(message).as_ptr());
        ffi::ext_php_rs_zend_bailout()
    }
}

/// Ends the script as if `throw` had reached its top, without unwinding the code in between, which
/// may have been interrupted halfway through an expression.
///
/// # Safety
/// As for [`fatal_error`].
pub(super) unsafe fn end_script(throw: Throw) -> ! {
    throw.raise();
    let executor = ffi::executor();
    // SAFETY: these are the steps that the engine takes when a script returns with an exception,
    // which is also when no frame is running. `zend_exception_error` takes the exception over.
    unsafe {
        (*executor).current_execute_data = std::ptr::null_mut();
        let has_handler = Value::borrow(&raw const (*executor).user_exception_handler).kind() != ffi::IS_UNDEF;
        if has_handler && !(*executor).exception.is_null() {
            without_fiber_switches(|| ffi::zend_user_exception_handler());
        }
        if !(*executor).exception.is_null() {
            ffi::zend_exception_error((*executor).exception, ffi::E_ERROR as c_int);
        }
        ffi::ext_php_rs_zend_bailout()
    }
}

/// Whether `open_basedir` lets the script use the path.
pub fn may_open(path: &Path) -> bool {
    let path = std::ffi::CString::new(path.as_os_str().as_bytes());
    // SAFETY: the engine only reads the path.
    path.is_ok_and(|path| unsafe { ffi::php_check_open_basedir_ex(path.as_ptr(), 0) } == 0)
}

/// The script's working directory, which in a thread-safe PHP is not the process's.
pub fn working_directory() -> Option<PathBuf> {
    const MAXPATHLEN: usize = 4096;
    let mut buffer = [0; MAXPATHLEN];
    // SAFETY: the engine writes a C string of at most MAXPATHLEN bytes, or gives null.
    unsafe {
        let path = ffi::expand_filepath(c".".as_ptr(), buffer.as_mut_ptr());
        (!path.is_null()).then(|| OsStr::from_bytes(CStr::from_ptr(path).to_bytes()).into())
    }
}
