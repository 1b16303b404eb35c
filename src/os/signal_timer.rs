//! A POSIX timer, which signals the thread that made it.

use std::{io, mem, ptr};

use nix::errno::Errno;
use nix::libc;
use nix::unistd::gettid;

use super::clock::{Clock, expiry, timespec};
use super::fork;
use super::nanos::Nanos;

/// It does nothing in a forked child, where its id may name another timer.
pub struct SignalTimer {
    id: libc::timer_t,
    generation: u32,
}

// SAFETY: the id is a number that the kernel takes from any thread.
unsafe impl Send for SignalTimer {}

impl SignalTimer {
    /// The signal is a number, because nix has no names for the real-time ones.
    pub fn new(clock: Clock, signal: i32) -> io::Result<Self> {
        let mut id = ptr::null_mut();
        // SAFETY: a zeroed event is valid, and both pointers are ours.
        Errno::result(unsafe {
            let mut event: libc::sigevent = mem::zeroed();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_notify_thread_id = gettid().as_raw();
            event.sigev_signo = signal;
            libc::timer_create(clock.id().as_raw(), &mut event, &mut id)
        })?;
        Ok(Self { id, generation: fork::generation() })
    }

    /// Fires once, at that time or at once if it has passed.
    pub fn set(&self, at: Option<Nanos>) {
        self.set_repeating(at, Nanos::ZERO);
    }

    /// Then goes on firing at that interval, until it is set again.
    pub fn set_repeating(&self, at: Option<Nanos>, interval: Nanos) {
        let setting = libc::itimerspec { it_interval: *timespec(interval).as_ref(), it_value: *expiry(at).as_ref() };
        if self.generation == fork::generation() {
            // SAFETY: the timer exists, and the setting is valid, so this can't fail.
            unsafe { libc::timer_settime(self.id, libc::TIMER_ABSTIME, &setting, ptr::null_mut()) };
        }
    }
}

impl Drop for SignalTimer {
    fn drop(&mut self) {
        if self.generation == fork::generation() {
            // SAFETY: the timer exists, and is not used again.
            unsafe { libc::timer_delete(self.id) };
        }
    }
}
