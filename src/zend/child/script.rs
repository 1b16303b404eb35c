//! The life of the child's script: its start, the code that it runs, and its shutdown.

use std::panic::AssertUnwindSafe;
use std::ptr;

use ext_php_rs::zend::try_catch;

use super::modules::{self, Session};
use super::{collection, objects};
use crate::os::process::{self, Forked};
use crate::os::signal::Blocked;
use crate::zend::{Object, Result, Value, engine, ffi};

/// How a piece of PHP code ended.
pub enum ScriptEnd<T> {
    Returned,
    Threw(T),
    Exited(i32),
    /// Describes the fatal error.
    Died(String),
}

/// What a child does as a script of its own, in this order. `T` says how a part of it ended.
pub struct Life<'a, T> {
    /// Comes before the engine lets go of what is the parent's.
    pub prepare: &'a dyn Fn(),
    /// It begins with all signals blocked.
    pub body: &'a dyn Fn() -> Result<()>,
    pub on_exception: &'a dyn Fn(&Object) -> T,
    /// Is called when the body has ended, and again after the shutdown.
    pub judge: &'a dyn Fn(ScriptEnd<T>) -> T,
    /// Gives the exit status from those two.
    pub conclude: &'a dyn Fn(T, T) -> i32,
}

impl<T> Life<'_, T> {
    /// Never returning is what makes it sound to abandon the frames that were running.
    pub fn live(&self, _: &Forked) -> ! {
        let (_blocked, parents_session) = (Blocked::all(), Session::default());
        // SAFETY: this is a child with its signals blocked, which exits below, even after a fatal
        // error between the steps. A panic ends it in `Process::fork`.
        let status = try_catch(AssertUnwindSafe(|| unsafe {
            let of_body = (self.judge)(self.attempt(|| {
                (self.prepare)();
                Self::disown_parent()?;
                parents_session.note()?;
                (self.body)()
            }));
            (self.conclude)(of_body, (self.judge)(self.shut_down(&parents_session)))
        }));
        process::exit_now(status.unwrap_or(255))
    }

    /// Runs `body`, and stops whatever would have ended the script.
    ///
    /// # Safety
    /// The frames that are running must never run again.
    unsafe fn attempt(&self, body: impl FnOnce() -> Result<()>) -> ScriptEnd<T> {
        // SAFETY: the globals are this thread's.
        let error_reporting = unsafe { (*ffi::executor()).error_reporting };
        let end = try_catch(AssertUnwindSafe(|| match body().map_err(|throw| throw.catch()) {
            Ok(()) => ScriptEnd::Returned,
            Err(Ok(exception)) => ScriptEnd::Threw((self.on_exception)(&exception)),
            Err(Err(_)) => stopped(),
        }));
        // SAFETY: the caller's promise. An exception leaks: releasing it could run a destructor.
        unsafe {
            (*ffi::executor()).current_execute_data = ptr::null_mut();
            (*ffi::executor()).error_reporting = error_reporting;
            (*ffi::executor()).exception = ptr::null_mut();
        }
        if engine::has_bailed_out() {
            objects::pin_listed_after_error();
        }
        end.unwrap_or_else(|_| stopped())
    }

    /// Makes sure that nothing of the parent's is destructed, closed, flushed, reused or resumed here.
    ///
    /// # Safety
    /// As for [`Self::attempt`], in a forked child with all signals blocked.
    unsafe fn disown_parent() -> Result<()> {
        let executor = ffi::executor();
        // SAFETY: what is forgotten here only leaks. The frames that rely on the collection, the
        // fiber, the output buffers or the list of shutdown functions never run again.
        unsafe {
            // A signal that came just before the fork is the parent's to handle. The flag is one byte.
            (&raw mut (*executor).vm_interrupt).cast::<bool>().write(false);
            collection::abandon();
            objects::protect_inherited();
            forget_entries(&raw mut (*executor).regular_list, false);
            forget_entries(&raw mut (*executor).persistent_list, true);
            forget_exception_handler();
            ffi::php_free_shutdown_functions();
            // Starts afresh; discarding the buffers would run their handlers.
            ffi::php_output_activate();
            (*executor).active_fiber = ptr::null_mut();
            while ffi::zend_fiber_switch_blocked() {
                ffi::zend_fiber_switch_unblock();
            }
            (*executor).exit_status = 0;
            (*ffi::ext_php_rs_process_globals()).last_error_type = 0;
            modules::restart()
        }
    }

    /// Ends the script: its own shutdown functions, destructors, buffers, session and streams.
    ///
    /// # Safety
    /// As for [`Self::attempt`], after [`Self::disown_parent`].
    unsafe fn shut_down(&self, parents_session: &Session) -> ScriptEnd<T> {
        // SAFETY: each is a step of the engine's own shutdown, with no frame running as there.
        let ends = unsafe {
            let step = |step: unsafe fn()| {
                self.attempt(|| {
                    // From PHP 8.4, an exception handler would hide a failure.
                    forget_exception_handler();
                    step();
                    Ok(())
                })
            };
            [
                step(call_shutdown_functions),
                step(objects::destruct_own),
                step(end_output),
                self.attempt(|| parents_session.write_other()),
                step(close_resources),
            ]
        };
        match ends.into_iter().find(|end| matches!(end, ScriptEnd::Threw(_))) {
            Some(threw) => threw,
            None if exit_status() == 0 => ScriptEnd::Returned,
            None => stopped(),
        }
    }
}

fn exit_status() -> i32 {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::executor()).exit_status }
}

/// Either `exit()` or a fatal error may have unwound the stack, or jumped over it.
fn stopped<T>() -> ScriptEnd<T> {
    last_fatal_error().map_or(ScriptEnd::Exited(exit_status()), ScriptEnd::Died)
}

/// # Safety
/// The script must be at its end.
unsafe fn call_shutdown_functions() {
    // SAFETY: the list holds only the child's.
    unsafe { ffi::php_call_shutdown_functions() };
}

/// # Safety
/// The script must be at its end.
unsafe fn end_output() {
    // SAFETY: the buffers are only the child's.
    unsafe { ffi::php_output_end_all() };
}

/// Starts a table of resources anew. Releasing an old one then finds no entry, and closes nothing.
///
/// # Safety
/// `table` must be one of the engine's two, and no frame that runs again may be changing it.
unsafe fn forget_entries(table: *mut ffi::HashTable, persistent: bool) {
    // SAFETY: the old contents leak, and numbers go on from where they were.
    unsafe {
        let next_number = (*table).nNextFreeElement;
        ffi::_zend_hash_init(table, 8, (*table).pDestructor, persistent);
        (*table).nNextFreeElement = next_number;
    }
}

/// # Safety
/// The thread must be running PHP.
unsafe fn forget_exception_handler() {
    // SAFETY: the handler leaks, and "undefined" means that there is none.
    unsafe { (*ffi::executor()).user_exception_handler.u1.type_info = ffi::IS_UNDEF };
}

/// # Safety
/// The script must be at its end.
unsafe fn close_resources() {
    // SAFETY: the list holds resources, and no PHP runs until we have a reference to each.
    unsafe {
        let list = &raw mut (*ffi::executor()).regular_list;
        let resources: Vec<Value> = ffi::values(list).map(|resource| Value::borrow(resource).clone()).collect();
        resources
            .iter()
            .rev()
            .filter_map(|value| value.pointer(ffi::IS_RESOURCE))
            .for_each(|it| ffi::zend_list_close(it));
    }
}

/// An exception in one line, and as PHP prints it.
pub fn describe(exception: &Object) -> (String, Vec<u8>) {
    // A subclass's `__toString()` may throw in turn.
    let ask = |method| exception.call(method, &[]).map_err(|throw| throw.catch()).unwrap_or_default();
    let text = |method| String::from_utf8_lossy(ask(method).bytes().unwrap_or_default()).into_owned();
    let (class, line) = (exception.class().name(), ask("getLine").int().unwrap_or(0));
    let summary = format!("{class}: {} in {}:{line}", text("getMessage"), text("getFile"));
    let trace = ask("__toString").bytes().unwrap_or(summary.as_bytes()).into();
    (summary, trace)
}

fn last_fatal_error() -> Option<String> {
    // SAFETY: the globals are this thread's, and the strings are null or alive.
    unsafe {
        let globals = ffi::ext_php_rs_process_globals();
        let fatal = (*globals).last_error_type as u32 & ffi::E_FATAL_ERRORS != 0;
        let text = |string: *mut ffi::zend_string| {
            (!string.is_null()).then(|| String::from_utf8_lossy(ffi::string_bytes(string)))
        };
        let (message, file) = (text((*globals).last_error_message)?, text((*globals).last_error_file)?);
        fatal.then(|| format!("{message} in {file}:{}", (*globals).last_error_lineno))
    }
}
