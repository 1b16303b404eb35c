//! Keeps `memory_limit` from ending a cycle collection halfway through a heap.
//!
//! The collector takes reference counts down as it walks, and puts what it has yet to visit on a
//! stack in PHP's memory. A fatal error there leaves the counts too low, and a shutdown function
//! would then free nodes that are in use. In a growing heap that stack is the likeliest allocation
//! to fail. So if it would not fit, and only then, the limit is raised for that one collection.
//! Afterwards the limit holds again, or the script ends as it would have.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::OnceLock;

use super::{Startup, engine, ffi};

/// PHP takes memory from the system in chunks of this size.
const CHUNK: usize = 2 << 20;

/// This many fit the part of the stack that the collector starts with.
const FEW_VALUES: usize = 256;

static REPLACED: OnceLock<unsafe extern "C" fn() -> c_int> = OnceLock::new();

thread_local! {
    /// The raised limit in bytes, or zero.
    static RAISED_TO: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn install(_: &Startup) {
    // SAFETY: no thread runs PHP yet.
    let replaced = unsafe { (&raw mut ffi::gc_collect_cycles).replace(Some(collect)) };
    REPLACED.get_or_init(|| replaced.expect("the engine has a collector"));
}

/// Forgets what a fatal error left behind. The engine sets the limit anew for each request.
pub(super) fn reset() {
    RAISED_TO.set(0);
}

/// The collector is about to be given this many values to visit.
#[inline]
pub(super) fn make_room(values: usize) {
    if values > FEW_VALUES {
        // A pointer each, and a little for the links between the stack's pages.
        let stack = values * (size_of::<usize>() + 1);
        // SAFETY: the allocator is this thread's.
        let needed = unsafe { ffi::zend_memory_usage(true) } + stack.next_multiple_of(CHUNK);
        if needed > limit().max(RAISED_TO.get()) {
            RAISED_TO.set(needed);
            set_limit(needed);
        }
    }
}

unsafe extern "C" fn collect() -> c_int {
    // A destructor may call this, while the collection that runs it still needs its room.
    let is_nested = RAISED_TO.get() > 0;
    // SAFETY: this is the function that ours replaced, called as the engine would.
    let freed = REPLACED.get().map_or(0, |replaced| unsafe { replaced() });
    if !is_nested && RAISED_TO.take() > 0 {
        restore_limit();
    }
    freed
}

fn restore_limit() {
    if set_limit(limit()) {
        return;
    }
    // PHP frees its empty pages before it gives up, but only at the limit, which was raised.
    // SAFETY: the allocator is this thread's.
    unsafe { ffi::zend_mm_gc(ffi::zend_mm_get_heap()) };
    // It is safe to fail now that the counts are whole.
    if !set_limit(limit()) && !engine::has_bailed_out() {
        // SAFETY: only the collector's wrapper lies between here and the engine.
        unsafe {
            engine::fatal_error(&format!("Allowed memory size of {} bytes exhausted while collecting cycles", limit()))
        };
    }
}

/// The script's `memory_limit`.
fn limit() -> usize {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::ext_php_rs_process_globals()).memory_limit as usize }
}

/// Returns false if more than that is in use.
fn set_limit(bytes: usize) -> bool {
    // SAFETY: the allocator is this thread's, and frees only chunks that are empty.
    let set = || unsafe { ffi::zend_set_memory_limit(bytes) == ffi::SUCCESS };
    // A call that has to free chunks to fit does only that.
    set() && set()
}
