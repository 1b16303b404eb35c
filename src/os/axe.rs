//! Ends this process at a set time, whatever it is doing, and without a thread.
//!
//! It has three stages, on the boot clock. The *warning* sets a flag and interrupts a sleep. The
//! *strike* is a signal handler that leaves a message and kills. The *backstop* is a SIGKILL from
//! the kernel, for when signals are blocked or the process is stopped.

use std::ffi::{CString, c_int};
use std::os::fd::RawFd;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicPtr, AtomicU32, Ordering::SeqCst};
use std::{io, mem, ptr};

use nix::errno::Errno;
use nix::libc;

use super::clock::Clock;
use super::{SignalTimer, fork, process};

/// What the strike writes. It is prepared beforehand, since a signal handler can't allocate.
pub struct LastWords {
    pub text: Vec<u8>,
    pub fd: RawFd,
    /// A file to append to as well.
    pub log: Option<CString>,
    /// For a job's child: all that it spawned dies with it.
    pub kill_descendants: bool,
}

#[derive(Clone, Copy)]
pub struct Times {
    pub warning: Option<i64>,
    pub strike: i64,
    pub backstop: i64,
}

/// What the handler reads. It trusts these and the clock, never the signal, which may be stale.
struct Slot {
    /// One more than the fork generation that uses the slot.
    owner: AtomicU32,
    strike: AtomicI64,
    flag: AtomicPtr<AtomicBool>,
    /// Whoever swaps this out owns it.
    words: AtomicPtr<LastWords>,
}

/// A script's deadline and the one that replaces it, a job's timeout, and its lease.
static SLOTS: [Slot; 4] = [const {
    Slot {
        owner: AtomicU32::new(0),
        strike: AtomicI64::new(i64::MAX),
        flag: AtomicPtr::new(ptr::null_mut()),
        words: AtomicPtr::new(ptr::null_mut()),
    }
}; 4];

pub struct Axe {
    slot: &'static Slot,
    owner: u32,
    warning: SignalTimer,
    strike: SignalTimer,
    backstop: SignalTimer,
}

/// PHP takes the first real-time signal, and profilers the next.
fn signal_number() -> c_int {
    libc::SIGRTMIN() + 5
}

fn this_owner() -> u32 {
    fork::generation() + 1
}

impl Axe {
    /// The warning sets `flag`.
    pub fn new(words: LastWords, flag: &'static AtomicBool) -> io::Result<Self> {
        install_handler()?;
        let timer = |signal| SignalTimer::new(Clock::Boot, signal);
        let (warning, strike, backstop) = (timer(signal_number())?, timer(signal_number())?, timer(libc::SIGKILL)?);
        let owner = this_owner();
        // An inherited slot has the parent's time until it is claimed, so hold the handler back.
        let _blocked = super::signal::Blocked::all();
        let slot = SLOTS.iter().find(|slot| slot.owner.swap(owner, SeqCst) != owner).ok_or(Errno::EAGAIN)?;
        slot.strike.store(i64::MAX, SeqCst);
        slot.flag.store(ptr::from_ref(flag).cast_mut(), SeqCst);
        slot.words.store(Box::into_raw(Box::new(words)), SeqCst);
        Ok(Self { slot, owner, warning, strike, backstop })
    }

    /// May be called from any thread.
    pub fn set(&self, times: Times) {
        if self.is_ours() {
            self.slot.strike.store(times.strike, SeqCst);
            self.backstop.set(Some(times.backstop));
            self.warning.set(times.warning);
            self.strike.set(Some(times.strike));
        }
    }

    /// False in a forked child, over which it does not hang.
    pub fn is_ours(&self) -> bool {
        self.owner == this_owner()
    }
}

impl Drop for Axe {
    fn drop(&mut self) {
        if self.is_ours() {
            self.slot.strike.store(i64::MAX, SeqCst);
            let words = self.slot.words.swap(ptr::null_mut(), SeqCst);
            self.slot.owner.store(0, SeqCst);
            if !words.is_null() {
                // SAFETY: it came from a box, and the swap made it ours alone.
                drop(unsafe { Box::from_raw(words) });
            }
        }
    }
}

fn install_handler() -> io::Result<()> {
    // SAFETY: a zeroed action is valid, and the handler is async-signal-safe. Without SA_RESTART,
    // the warning ends as many blocking calls as a signal can.
    Errno::result(unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal_number(), &action, ptr::null_mut())
    })?;
    let_through();
    Ok(())
}

/// Unblocks our signal, which pcntl blocks, with all others, while one of its handlers runs.
pub fn let_through() {
    // SAFETY: a zeroed set is empty, and the old mask is optional.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigaddset(&mut set, signal_number());
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, ptr::null_mut());
    }
}

extern "C" fn on_signal(_: c_int) {
    let now = Clock::Boot.now();
    for slot in SLOTS.iter().filter(|slot| slot.owner.load(SeqCst) == this_owner()) {
        // SAFETY: the flag is null or a static one, and the swap makes the words ours alone.
        unsafe {
            if let Some(flag) = slot.flag.load(SeqCst).as_ref() {
                flag.store(true, SeqCst);
            }
            if now >= slot.strike.load(SeqCst)
                && let Some(words) = slot.words.swap(ptr::null_mut(), SeqCst).as_ref()
            {
                strike(words);
            }
        }
    }
}

fn strike(words: &LastWords) {
    // SAFETY: these calls are async-signal-safe, and only read the text and the path. A
    // descriptor that is not open makes them fail, no more.
    unsafe {
        libc::write(words.fd, words.text.as_ptr().cast(), words.text.len());
        if let Some(log) = &words.log {
            let flags = libc::O_WRONLY | libc::O_APPEND | libc::O_CREAT | libc::O_NONBLOCK;
            libc::write(libc::open(log.as_ptr(), flags, 0o644), words.text.as_ptr().cast(), words.text.len());
        }
    }
    if words.kill_descendants {
        process::kill_descendants();
    }
    process::kill_self(words.kill_descendants);
}
