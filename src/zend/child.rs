//! Runs PHP code in a forked child as if it were a script of its own, leaving alone all that
//! belongs to the parent. The child must end with `_exit`, and never return to the parent's code.

use std::ffi::c_int;
use std::panic::AssertUnwindSafe;
use std::{mem, ptr};

use super::native::stored;
use super::{Function, Result, Value, ffi};

/// How a piece of PHP code ended.
pub enum Ending {
    Returned,
    /// Describes the exception.
    Threw(String),
    Exited(i32),
    /// Describes the fatal error.
    Died(String),
}

/// What the child has from its parent.
pub struct Inheritance {
    first_own_resource: u64,
}

impl Inheritance {
    /// Makes sure that nothing of the parent's is destructed, closed, flushed or resumed here.
    pub fn disown() -> Self {
        let executor = ffi::executor();
        // SAFETY: extra references only leak. The frames that rely on the fiber, the output
        // buffers or the list of shutdown functions never run again in this process.
        unsafe {
            // Freeing a connection would say goodbye to the server, on the parent's socket.
            for object in objects().filter(|&object| has_destructor(object) || has_foreign_state(object)) {
                (*object).gc.refcount += 1;
                (*object).gc.u.type_info |= ffi::IS_OBJ_DESTRUCTOR_CALLED;
            }
            resources().into_iter().for_each(mem::forget);
            ffi::php_free_shutdown_functions();
            // Starts afresh; discarding the buffers would run their handlers.
            ffi::php_output_activate();
            (*executor).active_fiber = ptr::null_mut();
            while ffi::zend_fiber_switch_blocked() {
                ffi::zend_fiber_switch_unblock();
            }
            (*executor).exit_status = 0;
            (*ffi::ext_php_rs_process_globals()).last_error_type = 0;
            Self { first_own_resource: (*executor).regular_list.nNextFreeElement as u64 }
        }
    }

    /// Ends the child's script: its own shutdown functions, destructors, buffers and streams.
    pub fn shut_down(&self) -> Ending {
        // SAFETY: these are the steps of the engine's own shutdown, with no frame running as there,
        // for only those objects and resources that are the child's.
        unsafe {
            (*ffi::executor()).current_execute_data = ptr::null_mut();
            ffi::php_call_shutdown_functions();
            attempt(|| {
                objects().filter(|&object| has_destructor(object)).for_each(|object| destruct(object));
                Ok(())
            });
            attempt(|| {
                ffi::php_output_end_all();
                let resources = resources();
                let resources =
                    resources.iter().rev().filter_map(|value| value.pointer::<ffi::zend_resource>(ffi::IS_RESOURCE));
                resources
                    .filter(|&resource| (*resource).handle as u64 >= self.first_own_resource)
                    .for_each(|resource| ffi::zend_list_close(resource));
                Ok(())
            });
        }
        match exit_status() {
            0 => Ending::Returned,
            _ => stopped(),
        }
    }
}

/// Runs `body`, and stops whatever would have ended the script.
pub fn attempt(body: impl FnOnce() -> Result<()>) -> Ending {
    // SAFETY: the globals are this thread's.
    let error_reporting = unsafe { (*ffi::executor()).error_reporting };
    let ending = ext_php_rs::zend::try_catch(AssertUnwindSafe(|| match body().map_err(|throw| throw.catch()) {
        Ok(()) => Ending::Returned,
        Err(Ok(exception)) => Ending::Threw(describe(&exception).unwrap_or_else(|_| exception.class().name())),
        Err(Err(_)) => stopped(),
    }));
    // SAFETY: with no frame running, this only drops what `exit()` unwinds with.
    unsafe {
        (*ffi::executor()).current_execute_data = ptr::null_mut();
        (*ffi::executor()).error_reporting = error_reporting;
        ffi::zend_clear_exception();
    }
    ending.unwrap_or_else(|_| stopped())
}

/// Either `exit()` or a fatal error may have unwound the stack, or jumped over it.
fn stopped() -> Ending {
    last_fatal_error().map_or(Ending::Exited(exit_status()), Ending::Died)
}

/// Gives the child random numbers of its own.
pub fn reseed() -> Result<()> {
    // SAFETY: the registry holds modules. This one, of PHP 8.2 on, starts a request by marking
    // its generators as not seeded, which is the only way to reach that of `lcg_value()`.
    unsafe {
        let random = ffi::find::<ffi::zend_module_entry>(&raw const ffi::module_registry, "random");
        if let Some(start_request) = random.as_ref().and_then(|module| module.request_startup_func) {
            start_request((*random).type_.into(), (*random).module_number);
        }
    }
    Function::find("mt_srand").map_or(Ok(()), |seed| seed.call(&[]).map(drop))
}

fn describe(exception: &super::Object) -> Result<String> {
    let text = |value: Value| String::from_utf8_lossy(value.bytes().unwrap_or_default()).into_owned();
    let message = text(exception.call("getMessage", &[])?);
    let file = text(exception.call("getFile", &[])?);
    let line = exception.call("getLine", &[])?.int().unwrap_or(0);
    Ok(format!("{}: {message} in {file}:{line}", exception.class().name()))
}

pub fn exit_status() -> c_int {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::executor()).exit_status }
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

/// The live objects, with those made along the way.
fn objects() -> impl Iterator<Item = *mut ffi::zend_object> {
    // SAFETY: the globals are this thread's.
    (1..).take_while(|&handle| handle < unsafe { (*ffi::executor()).objects_store.top }).filter_map(stored)
}

/// A new reference to each resource.
fn resources() -> Vec<Value> {
    // SAFETY: the list holds resources, and no PHP runs while it is read.
    unsafe {
        ffi::values(&raw mut (*ffi::executor()).regular_list).map(|resource| Value::borrow(resource).clone()).collect()
    }
}

/// # Safety
/// The object must be alive.
unsafe fn has_destructor(object: *mut ffi::zend_object) -> bool {
    // SAFETY: a live object has a class and handlers.
    unsafe {
        let standard = ffi::std_object_handlers.dtor_obj.map(|handler| handler as usize);
        (*object).gc.u.type_info & ffi::IS_OBJ_DESTRUCTOR_CALLED == 0
            && (!(*(*object).ce).destructor.is_null()
                || (*(*object).handlers).dtor_obj.map(|handler| handler as usize) != standard)
    }
}

/// Whether freeing the object runs an extension's code. Leaves are ours, and may be millions.
///
/// # Safety
/// The object must be alive.
unsafe fn has_foreign_state(object: *mut ffi::zend_object) -> bool {
    // SAFETY: a live object has handlers.
    unsafe {
        let standard = ffi::std_object_handlers.free_obj.map(|handler| handler as usize);
        (*object).gc.u.type_info & ffi::GC_NOT_COLLECTABLE == 0
            && (*(*object).handlers).free_obj.map(|handler| handler as usize) != standard
    }
}

/// # Safety
/// The object must be alive.
unsafe fn destruct(object: *mut ffi::zend_object) {
    // SAFETY: the extra reference, which is never given up, keeps it alive through its destructor.
    unsafe {
        (*object).gc.refcount += 1;
        (*object).gc.u.type_info |= ffi::IS_OBJ_DESTRUCTOR_CALLED;
        if let Some(destructor) = (*(*object).handlers).dtor_obj {
            destructor(object);
        }
    }
}
