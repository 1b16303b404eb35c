//! Makes a fork, and the exit, wait for threads that are inside a library with locks of its own.
//!
//! A child has only the thread that forked, so a lock that another one held would stay locked.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use nix::libc;

/// A thread that is stuck, as on a certificate in a dead mount, must not stop every fork for good.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_micros(100);

/// How many threads are inside.
static INSIDE: AtomicU32 = AtomicU32::new(0);
/// How many forks are under way. The exit counts as one that never ends.
static CLOSED: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// No other thread forks while one of these lives. It is for short steps.
#[must_use]
pub struct NoFork(PhantomData<*const ()>);

impl NoFork {
    pub fn enter() -> Self {
        if DEPTH.replace(DEPTH.get() + 1) == 0 {
            INSIDE.fetch_add(1, SeqCst);
            while CLOSED.load(SeqCst) > 0 {
                INSIDE.fetch_sub(1, SeqCst);
                while CLOSED.load(SeqCst) > 0 {
                    thread::sleep(PAUSE);
                }
                INSIDE.fetch_add(1, SeqCst);
            }
        }
        Self(PhantomData)
    }
}

impl Drop for NoFork {
    fn drop(&mut self) {
        if DEPTH.replace(DEPTH.get() - 1) == 1 {
            INSIDE.fetch_sub(1, SeqCst);
        }
    }
}

/// As [`NoFork`], around a call into OpenSSL. That library frees its state at the exit, and must
/// not be in use then either.
#[must_use]
pub struct InOpenSsl {
    _no_fork: NoFork,
}

impl InOpenSsl {
    pub fn enter() -> Self {
        static ONCE: Once = Once::new();
        let no_fork = NoFork::enter();
        ONCE.call_once(|| {
            openssl::init();
            // SAFETY: the library is never unloaded. Handlers run last to first, so this one runs
            // before the one that OpenSSL has registered by now.
            unsafe { libc::atexit(close) };
        });
        _ = THREAD_STATE.try_with(|_| ());
        Self { _no_fork: no_fork }
    }
}

/// One of OpenSSL's objects, which is freed inside the gate.
pub struct Gated<T>(Option<T>);

impl<T> Gated<T> {
    pub fn new(object: T) -> Self {
        Self(Some(object))
    }

    pub fn get(&mut self) -> &mut T {
        self.0.as_mut().expect("not dropped")
    }
}

impl<T> Drop for Gated<T> {
    fn drop(&mut self) {
        let _inside = InOpenSsl::enter();
        self.0 = None;
    }
}

/// Frees what OpenSSL keeps for a thread. Left to itself it would do so outside the gate.
struct ThreadState;

thread_local! {
    static THREAD_STATE: ThreadState = const { ThreadState };
}

impl Drop for ThreadState {
    fn drop(&mut self) {
        unsafe extern "C" {
            fn OPENSSL_thread_stop();
        }
        let _no_fork = NoFork::enter();
        // SAFETY: OpenSSL is initialised, and this thread is in none of its calls.
        unsafe { OPENSSL_thread_stop() };
    }
}

pub fn watch() {
    static ONCE: Once = Once::new();
    // SAFETY: the handlers use only atomics and the clock, and the library is never unloaded.
    ONCE.call_once(|| _ = unsafe { libc::pthread_atfork(Some(close), Some(reopen), Some(reset)) });
}

extern "C" fn close() {
    CLOSED.fetch_add(1, SeqCst);
    let began = Instant::now();
    while INSIDE.load(SeqCst) > DEPTH.get().min(1) && began.elapsed() < LONGEST_WAIT {
        thread::sleep(PAUSE);
    }
}

extern "C" fn reopen() {
    CLOSED.fetch_sub(1, SeqCst);
}

extern "C" fn reset() {
    INSIDE.store(DEPTH.get().min(1), SeqCst);
    CLOSED.store(0, SeqCst);
}
