//! The module's entry, and its life cycle.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr;

use ext_php_rs::builders::ModuleBuilder;
use ext_php_rs::zend::ModuleEntry;
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use super::signature::keep_list;
use super::throw::from_engine;
use super::{Result, SignalCheck, Value, collector, fast_compare, ffi, free, handlers, ini, signal_hold, signal_hooks};

/// Proof that the module is starting, the only time at which classes can be declared.
pub struct Startup(());

pub trait Extension {
    fn declare(startup: &Startup);

    /// Gives up every PHP value kept outside an object. It runs after shutdown functions and
    /// destructors, and before pcntl gives its signals their default actions back.
    fn end_request();

    /// The script's streams are closed too by now, which may have meant waiting for a process.
    /// No PHP value is left, and no PHP code runs again.
    fn after_request();

    /// The VM was interrupted, between any two instructions. This must not throw. It may give the
    /// message of a fatal error, with which the script then ends.
    fn interrupted() -> Option<String>;

    /// pcntl has just had the chance to run its handlers. An error ends the script. It is not called
    /// inside [`holding_signals`](super::holding_signals), but right after it.
    fn signals_checked(by: SignalCheck) -> Result<()>;

    /// The script calls `pcntl_signal()`. If the extension takes the handler, pcntl does not get it.
    fn takes_signal_handler(signal: i64, handler: &Value) -> Result<bool>;
}

thread_local! {
    static IN_REQUEST: Cell<bool> = const { Cell::new(false) };
}

/// False after [`Extension::end_request`], when stream wrappers and the like may still run PHP.
#[inline]
pub(super) fn in_request() -> bool {
    IN_REQUEST.get()
}

/// Defines the one symbol that PHP looks for.
macro_rules! export {
    ($extension:ty) => {
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        extern "C" fn get_module() -> *const ext_php_rs::zend::ModuleEntry {
            $crate::zend::entry::<$extension>()
        }
    };
}
pub(crate) use export;

pub fn entry<E: Extension>() -> *const ModuleEntry {
    const OPTIONAL: u8 = 3;
    let builder = ModuleBuilder::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"))
        .startup_function(start_module::<E>)
        .shutdown_function(end_module)
        .request_startup_function(start_request)
        .request_shutdown_function(end_request::<E>)
        .post_deactivate_function(after_request::<E>)
        .info_function(info);
    let (mut entry, _, allocations): (ModuleEntry, _, _) = builder.try_into().expect("a valid module");
    keep_list(vec![allocations]);
    // Starting after pcntl puts our hooks outside its own, and ends our requests first.
    let dependency = |name, type_| ffi::_zend_module_dep { name, rel: ptr::null(), version: ptr::null(), type_ };
    let dependencies = [c"spl".as_ptr(), c"pcntl".as_ptr()].map(|name| dependency(name, OPTIONAL));
    entry.deps = keep_list(dependencies.into_iter().chain([dependency(ptr::null(), 0)]).collect());
    keep_list(vec![entry])
}

extern "C" fn start_module<E: Extension>(_: c_int, module: c_int) -> c_int {
    let startup = Startup(());
    ini::declare(&startup, module);
    E::declare(&startup);
    collector::install(&startup);
    #[cfg(php83)]
    super::weak_map::install(&startup);
    signal_hold::install(&startup);
    signal_hooks::install::<E>(&startup);
    ffi::SUCCESS
}

extern "C" fn end_module(_: c_int, module: c_int) -> c_int {
    // SAFETY: the number is this module's.
    unsafe { ffi::zend_unregister_ini_entries(module) };
    ffi::SUCCESS
}

extern "C" fn start_request(_: c_int, _: c_int) -> c_int {
    collector::reset();
    free::reset();
    handlers::reset();
    signal_hold::reset();
    signal_hooks::reset();
    IN_REQUEST.set(true);
    ffi::SUCCESS
}

extern "C" fn end_request<E: Extension>(_: c_int, _: c_int) -> c_int {
    IN_REQUEST.set(false);
    from_engine(|| {
        E::end_request();
        Ok(())
    });
    ffi::SUCCESS
}

extern "C" fn after_request<E: Extension>() -> c_int {
    std::panic::catch_unwind(E::after_request).map_or(ffi::FAILURE, |()| ffi::SUCCESS)
}

unsafe extern "C" fn info(module: *mut ModuleEntry) {
    let fast_compare = fast_compare::obstacle().map_or("active".into(), |why| format!("inactive: {why}"));
    info_table_start!();
    info_table_row!("mexti support", "enabled");
    info_table_row!("Version", env!("CARGO_PKG_VERSION"));
    info_table_row!("Fast compare()", fast_compare);
    info_table_end!();
    // SAFETY: the engine passes this module.
    unsafe { ffi::display_ini_entries(module) };
}
