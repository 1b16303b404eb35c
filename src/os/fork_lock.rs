//! Keeps forks out of a library whose state a child has to find whole. Unlike
//! [`fork_gate`](super::fork_gate), this makes a fork wait however long a step takes.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use nix::libc;

static LOCK: Mutex<()> = Mutex::new(());

thread_local! {
    static HELD_FOR_FORK: Cell<Option<MutexGuard<'static, ()>>> = const { Cell::new(None) };
}

/// Runs `body` on one thread at a time, and makes a fork on any other wait for its end. So `body`
/// must be short, and must neither fork nor come here again.
pub fn without_forks<T>(body: impl FnOnce() -> T) -> T {
    static ONCE: Once = Once::new();
    // SAFETY: the handlers only take and give up a futex, and the library is never unloaded.
    ONCE.call_once(|| _ = unsafe { libc::pthread_atfork(Some(close), Some(open), Some(open)) });
    let _inside = lock();
    body()
}

fn lock() -> MutexGuard<'static, ()> {
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

extern "C" fn close() {
    let _ = HELD_FOR_FORK.try_with(|held| held.set(Some(lock())));
}

extern "C" fn open() {
    let _ = HELD_FOR_FORK.try_with(Cell::take);
}
