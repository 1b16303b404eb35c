//! Counts a signal in place of its usual effect, with no need for pcntl.

use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU32, Ordering::SeqCst};
use std::{mem, ptr};

use nix::libc;

use super::clock::Clock;
use super::fork;
use super::nanos::Nanos;
use super::signal::{Blocked, Signal};

/// A request to stop that comes again within so many nanoseconds is not counted again: `timeout` sends
/// each to its child, and then to its process group. Any other signal counts each time.
const ECHO: Nanos = Nanos::from_millis(50);
const STOPS: [c_int; 3] = [libc::SIGTERM, libc::SIGINT, libc::SIGQUIT];

struct Slot {
    /// Written only while the handler is not installed for the signal.
    before: UnsafeCell<libc::sigaction>,
    generation: AtomicU32,
    passes_on: AtomicBool,
    /// Unless it is 0: once `count` has reached it, the next signal ends the process.
    fatal_count: AtomicU32,
    count: AtomicU32,
    /// On the steady clock.
    counted_at: AtomicI64,
}

// SAFETY: only the CLI sets traps, on PHP's one thread, and the handler only reads `before`.
unsafe impl Sync for Slot {}

// SAFETY: all of it is integers, and pointers that may be null.
static SLOTS: [Slot; 32] = unsafe { mem::zeroed() };

/// Set until it is dropped. A forked child gets what the process did before.
pub struct Trap {
    signal: c_int,
    /// False if the signal was trapped already.
    is_first: bool,
    count_before: u32,
}

impl Trap {
    /// With `passes_on`, the handler that was there before is called too.
    pub fn set(signal: Signal, passes_on: bool) -> Self {
        let (signal, _blocked) = (signal as c_int, Blocked::all());
        let (slot, before) = (&SLOTS[signal as usize], action_of(signal));
        let is_first = !is_ours(&before) || slot.generation.load(SeqCst) != fork::generation();
        if !is_ours(&before) {
            // SAFETY: the handler is not installed, so nothing reads the slot. It is
            // async-signal-safe, and the library is never unloaded.
            unsafe {
                slot.before.get().write(before);
                let mut action: libc::sigaction = mem::zeroed();
                action.sa_sigaction = handler as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART | libc::SA_ONSTACK;
                libc::sigfillset(&mut action.sa_mask);
                libc::sigaction(signal, &action, ptr::null_mut());
            }
        }
        slot.generation.store(fork::generation(), SeqCst);
        slot.counted_at.store(0, SeqCst);
        slot.passes_on.store(passes_on, SeqCst);
        Self { signal, is_first, count_before: slot.count.load(SeqCst) }
    }

    /// How often it has come.
    pub fn count(&self) -> u32 {
        SLOTS[self.signal as usize].count.load(SeqCst).wrapping_sub(self.count_before)
    }

    /// While this holds, a signal that has been counted before ends the process.
    pub fn set_impatient(&self, is_impatient: bool) {
        let fatal = if is_impatient { self.count_before + 1 } else { 0 };
        SLOTS[self.signal as usize].fatal_count.store(fatal, SeqCst);
    }
}

impl Drop for Trap {
    fn drop(&mut self) {
        // The script may have set a handler of its own since.
        if self.is_first && is_ours(&action_of(self.signal)) {
            self.set_impatient(false);
            restore(self.signal);
        }
    }
}

fn action_of(signal: c_int) -> libc::sigaction {
    // SAFETY: a zeroed action is valid, and this only reads the present one into it.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action
    }
}

fn is_ours(action: &libc::sigaction) -> bool {
    action.sa_sigaction == handler as *const () as usize
}

fn restore(signal: c_int) {
    // SAFETY: the process had this action before.
    unsafe { libc::sigaction(signal, SLOTS[signal as usize].before.get(), ptr::null_mut()) };
}

extern "C" fn handler(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let slot = &SLOTS[signal as usize];
    let is_inherited = slot.generation.load(SeqCst) != fork::generation();
    let now = Clock::Steady.now();
    // SAFETY: these calls are async-signal-safe. A signal that is raised here comes once the handler
    // returns. `before` is not written while this is installed, and its flags say what it takes.
    unsafe {
        let before = &*slot.before.get();
        if is_inherited {
            restore(signal);
            libc::raise(signal);
        } else if STOPS.contains(&signal) && now - Nanos(slot.counted_at.load(SeqCst)) < ECHO {
            // It has had its effect.
        } else if (1..=slot.count.load(SeqCst)).contains(&slot.fatal_count.load(SeqCst)) {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        } else {
            slot.count.fetch_add(1, SeqCst);
            slot.counted_at.store(now.0, SeqCst);
            if slot.passes_on.load(SeqCst) && before.sa_flags & libc::SA_SIGINFO != 0 && before.sa_sigaction > 1 {
                type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
                mem::transmute::<usize, Handler>(before.sa_sigaction)(signal, info, context);
            }
        }
    }
}
