//! Lets a child collect cycles though it was forked by a destructor, in the middle of a collection.
//!
//! That collection never ends in the child, and while it lasts the engine refuses any other. The
//! engine has no call to give one up, and does not export the collector's state. So we find that
//! state by the one byte that `gc_protect()` changes.

use std::cell::OnceCell;
use std::ops::Range;
use std::ptr;

use crate::zend::ffi;

/// The start of the engine's `zend_gc_globals`, which is the same from PHP 8.1 to 8.5.
#[repr(C)]
struct Collector {
    /// Pointers to the possible roots and the garbage, from index 1, with a tag in the low two bits.
    buffer: *mut usize,
    enabled: u8,
    active: u8,
    protected: u8,
    _full: u8,
    _first_gap: u32,
    length: u32,
}

const TAG: usize = 3;
const GAP: usize = 1;

thread_local! {
    static COLLECTOR: OnceCell<Option<*mut Collector>> = const { OnceCell::new() };
}

/// Does once, in the parent, what each child would have to.
pub fn prepare_to_fork() {
    collector();
}

/// Forgets the collection that is under way, if one is. Its garbage is the parent's to free.
///
/// # Safety
/// The frames of that collection must never run again.
pub(super) unsafe fn abandon() {
    // SAFETY: the collector frees no memory while PHP code can run, so each entry is still there.
    // Once none names a place in the buffer, the engine may start a new one, which resets the rest.
    unsafe {
        let Some(state) = collector().filter(|&state| (*state).active == 1 && (*state).buffer.is_aligned()) else {
            return;
        };
        for entry in (1..(*state).length as usize).map(|index| *(*state).buffer.add(index)).filter(|it| it & TAG != GAP)
        {
            let counted: *mut ffi::zend_refcounted_h = ptr::with_exposed_provenance_mut(entry & !TAG);
            (*counted).u.type_info &= !(ffi::GC_ADDRESS | ffi::GC_COLOR);
        }
        let was_enabled = ffi::gc_enable(false);
        (*state).buffer = ptr::null_mut();
        ffi::gc_enable(true);
        ffi::gc_enable(was_enabled);
    }
}

fn collector() -> Option<*mut Collector> {
    COLLECTOR.with(|found| *found.get_or_init(find))
}

fn find() -> Option<*mut Collector> {
    let Range { start, end } = engine_state()?;
    let places = (start.next_multiple_of(8)..end - size_of::<Collector>()).step_by(8);
    let places = places.map(ptr::with_exposed_provenance_mut::<Collector>);
    // SAFETY: all of the range is readable, and no PHP runs before the flag is put back.
    unsafe {
        let is_protected = |place: &*mut Collector| (&raw const (**place).protected).read_volatile();
        let was_protected = ffi::gc_protect(true);
        let mut candidates: Vec<_> = places.filter(|place| is_protected(place) == 1).collect();
        ffi::gc_protect(false);
        candidates.retain(|place| is_protected(place) == 0);
        ffi::gc_protect(was_protected);
        candidates.pop().filter(|&only| candidates.is_empty() && (*only).enabled == u8::from(ffi::gc_enabled()))
    }
}

/// The addresses of the variables of the program or library that holds the engine.
#[cfg(not(php_zts))]
fn engine_state() -> Option<Range<usize>> {
    crate::os::segment::around((&raw const ffi::executor_globals).addr())
}

/// This thread's block of globals, up to the compiler's, which are set up after the collector's.
#[cfg(php_zts)]
fn engine_state() -> Option<Range<usize>> {
    // SAFETY: the call only reads a thread-local pointer.
    Some(unsafe { ffi::tsrm_get_ls_cache() }.addr()..ffi::compiler().addr())
}
