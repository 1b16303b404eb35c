//! What PHP's own modules remember of the parent: seeds, caches, connections, signal handlers and the session.

use std::cell::{Cell, OnceCell};
use std::ptr;

use nix::libc;

use crate::zend::{Function, Result, Value, ffi};

const STAGE_RUNTIME: i32 = 1 << 4;

thread_local! {
    /// One bit for each signal whose handler is PHP code. pcntl does not tell for the real-time ones.
    static HANDLED: Cell<u128> = const { Cell::new(0) };
}

/// The script is giving pcntl this handler.
pub fn note_signal_handler(signal: i64, handler: &Value) {
    let unblockable = [libc::SIGKILL, libc::SIGSTOP].map(i64::from);
    if (1..=i64::from(libc::SIGRTMAX())).contains(&signal) && !unblockable.contains(&signal) {
        HANDLED.set(HANDLED.get() & !(1 << signal) | u128::from(handler.int().is_none()) << signal);
    }
}

/// # Safety
/// This must be a forked child that never returns to its parent's frames, with all signals blocked.
pub(super) unsafe fn restart() -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        forget_files();
        restart_time_limit();
        forget_postgres_connections();
        reseed()?;
        reset_signal_handlers()
    }
}

/// A deploy may have edited a file, or switched a symlink, since the parent looked.
unsafe fn forget_files() {
    let setting = Value::from("opcache.enable");
    // SAFETY: both strings are alive, and the setting may be switched off at any time. Opcache goes
    // by the time at which the request began, so it would neither look at a file again nor keep a new one.
    unsafe {
        ffi::php_clear_stat_cache(true, ptr::null(), 0);
        let name = setting.pointer(ffi::IS_STRING).expect("a string");
        ffi::zend_alter_ini_entry_chars(name, c"0".as_ptr(), 1, ffi::PHP_INI_USER as i32, STAGE_RUNTIME);
    }
}

/// Some builds keep `set_time_limit()` in a POSIX timer, which a child does not inherit.
unsafe fn restart_time_limit() {
    // SAFETY: only those builds have the function, which takes nothing, and is meant for a child.
    unsafe {
        let start = libc::dlsym(libc::RTLD_DEFAULT, c"zend_max_execution_timer_init".as_ptr());
        std::mem::transmute::<*mut libc::c_void, Option<unsafe extern "C" fn()>>(start).inspect(|start| start());
    }
}

/// `pg_connect()` keeps a table of its open connections, and would give the task one of them.
unsafe fn forget_postgres_connections() {
    let Some(pgsql) = module("pgsql") else { return };
    // SAFETY: the old table and default connection leak. Clearing the globals loses the module's
    // settings too, so each is given to its handler again, as at the module's start.
    unsafe {
        clear_globals(pgsql);
        let settings = ffi::values((*ffi::executor()).ini_directives);
        let settings = settings.map(|setting| (*setting).value.ptr.cast::<ffi::zend_ini_entry>());
        for it in settings.filter(|&setting| (*setting).module_number == pgsql.module_number) {
            if let Some(apply) = (*it).on_modify {
                apply(it, (*it).value, (*it).mh_arg1, (*it).mh_arg2, (*it).mh_arg3, STAGE_RUNTIME);
            }
        }
        start_request(pgsql);
    }
}

unsafe fn reseed() -> Result<()> {
    // SAFETY: this module, of PHP 8.2 on, starts a request by marking its generators as not seeded,
    // which is the only way to reach that of `lcg_value()`.
    unsafe { module("random").inspect(|&random| start_request(random)) };
    call("mt_srand", &[]).map(drop)
}

/// The parent's handlers are for the parent: with its handler for SIGTERM, the task would not end.
unsafe fn reset_signal_handlers() -> Result<()> {
    const SIG_DFL: i64 = 0;
    let (handled, was_async) = (HANDLED.get(), call("pcntl_async_signals", &[])?);
    for signal in (1..128).filter(|signal| handled >> signal & 1 == 1) {
        call("pcntl_signal", &[Value::from(signal as i64), SIG_DFL.into()])?;
    }
    // That leaves the signals in pcntl's queue and, if a handler started the job, its mark of being busy.
    // SAFETY: pcntl has no handler left that could run, and what it held leaks.
    unsafe { module("pcntl").inspect(|&pcntl| (clear_globals(pcntl), start_request(pcntl)).0) };
    call("pcntl_async_signals", &[was_async]).map(drop)
}

fn module(name: &str) -> Option<&'static ffi::zend_module_entry> {
    // SAFETY: the registry holds modules, which last as long as PHP.
    unsafe { ffi::find::<ffi::zend_module_entry>(&raw const ffi::module_registry, name).as_ref() }
}

/// # Safety
/// The module must be able to start a request in the middle of one.
unsafe fn start_request(module: &ffi::zend_module_entry) {
    // SAFETY: these are the arguments that the engine passes.
    module.request_startup_func.inspect(|start| _ = unsafe { start(module.type_.into(), module.module_number) });
}

/// # Safety
/// The module must start a request before it is used again.
unsafe fn clear_globals(module: &ffi::zend_module_entry) {
    // SAFETY: the function is given this thread's globals of the module, as at its start.
    unsafe {
        #[cfg(not(php_zts))]
        let globals = module.globals_ptr;
        #[cfg(php_zts)]
        let globals = ffi::ts_resource_ex(*module.globals_id_ptr, ptr::null_mut());
        module.globals_ctor.inspect(|clear| clear(globals));
    }
}

/// Gives null if this PHP lacks the function.
fn call(function: &str, arguments: &[Value]) -> Result<Value> {
    Function::find(function).map_or(Ok(Value::NULL), |function| function.call(arguments))
}

/// The session that the parent had open, which is the parent's to write.
#[derive(Default)]
pub(super) struct Session(OnceCell<Option<Vec<u8>>>);

impl Session {
    pub fn note(&self) -> Result<()> {
        open_session().map(|id| _ = self.0.set(id))
    }

    /// Writes the session that is open, if it is another.
    pub fn write_other(&self) -> Result<()> {
        let open = open_session()?;
        if open.is_some() && self.0.get().is_some_and(|parents| *parents != open) {
            call("session_write_close", &[])?;
        }
        Ok(())
    }
}

/// Its id.
fn open_session() -> Result<Option<Vec<u8>>> {
    const PHP_SESSION_ACTIVE: i64 = 2;
    let is_open = call("session_status", &[])?.int() == Some(PHP_SESSION_ACTIVE);
    is_open.then(|| Ok(call("session_id", &[])?.bytes().unwrap_or_default().into())).transpose()
}
