//! The module's entry, and its life cycle.

use std::ffi::c_int;
use std::ptr;

use ext_php_rs::builders::ModuleBuilder;
use ext_php_rs::zend::ModuleEntry;
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use super::signature::keep_list;
use super::throw::from_engine;
use super::{
    Extension, Startup, collector, fast_compare, ffi, free, handlers, ini, lifecycle, signal_hold, signal_hooks,
};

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
    // SAFETY: the engine calls this to start the module.
    let startup = unsafe { Startup::new() };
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
    lifecycle::set_in_request(true);
    ffi::SUCCESS
}

extern "C" fn end_request<E: Extension>(_: c_int, _: c_int) -> c_int {
    lifecycle::set_in_request(false);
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
