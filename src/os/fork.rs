//! Tells a forked child from its parent, whoever forks.

use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use nix::libc;

static GENERATION: AtomicU32 = AtomicU32::new(0);

/// How many forks lie between this process and the one that loaded the extension. State that is
/// stamped with another generation belongs to an ancestor.
#[inline]
pub fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

pub fn watch() {
    static ONCE: Once = Once::new();
    // SAFETY: the handler is async-signal-safe, and the library is never unloaded.
    ONCE.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
}

extern "C" fn in_child() {
    GENERATION.fetch_add(1, Relaxed);
}
