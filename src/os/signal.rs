//! This thread's signal mask, and waiting without missing a signal.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use nix::errno::Errno;
use nix::libc;
use nix::poll::{PollFd, PollFlags, ppoll};
pub use nix::sys::signal::Signal;
use nix::sys::signal::{self, SigHandler, SigSet, SigmaskHow};
use nix::sys::signalfd::{SfdFlags, SignalFd};

use super::clock::timespec;

/// Holds back all signals until it is dropped. One that comes in the meantime ends the next wait,
/// so nothing can slip in between a check and the wait that follows it.
pub struct Blocked {
    before: SigSet,
}

impl Blocked {
    pub fn all() -> Self {
        Self { before: SigSet::all().thread_swap_mask(SigmaskHow::SIG_SETMASK).expect("a valid mask") }
    }

    /// Waits until the descriptor is readable, a signal is handled, or `timeout` nanoseconds pass.
    pub fn wait(&self, fd: Option<BorrowedFd>, timeout: Option<i64>) -> io::Result<()> {
        wait(fd, timeout, self.before)
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        self.before.thread_set_mask().expect("a valid mask");
    }
}

/// Reads SIGINT and SIGTERM from a descriptor while it waits, in place of their being handled.
pub struct Catcher(SignalFd);

impl Catcher {
    const SIGNALS: [Signal; 2] = [Signal::SIGINT, Signal::SIGTERM];

    pub fn new() -> io::Result<Self> {
        let flags = SfdFlags::SFD_CLOEXEC | SfdFlags::SFD_NONBLOCK;
        Ok(Self(SignalFd::with_flags(&SigSet::from_iter(Self::SIGNALS), flags)?))
    }

    /// As [`Blocked::wait`]. Returns the signal that it caught, if any.
    pub fn wait(&self, blocked: &Blocked, fd: Option<BorrowedFd>, timeout: Option<i64>) -> io::Result<Option<Signal>> {
        let mut mask = blocked.before;
        mask.extend(Self::SIGNALS);
        wait(fd.into_iter().chain([self.0.as_fd()]), timeout, mask)?;
        Ok(self.0.read_signal()?.and_then(|info| Signal::try_from(info.ssi_signo as i32).ok()))
    }
}

fn wait<'a>(fds: impl IntoIterator<Item = BorrowedFd<'a>>, timeout: Option<i64>, mask: SigSet) -> io::Result<()> {
    let mut fds: Vec<PollFd> = fds.into_iter().map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect();
    match ppoll(&mut fds, timeout.map(timespec), Some(mask)) {
        Ok(_) | Err(Errno::EINTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

pub fn unblock_all() {
    SigSet::empty().thread_set_mask().expect("a valid mask");
}

pub fn raise(signal: Signal) {
    signal::raise(signal).expect("a valid signal");
}

pub fn is_blocked(signal: Signal) -> bool {
    SigSet::thread_get_mask().is_ok_and(|mask| mask.contains(signal))
}

/// Drops the instances of a blocked signal that wait to be delivered.
pub fn discard_pending(signal: Signal) {
    let (set, no_wait) = (SigSet::from(signal), timespec(0));
    // SAFETY: the set and the timeout are valid, and the details are optional.
    while unsafe { libc::sigtimedwait(set.as_ref(), std::ptr::null_mut(), no_wait.as_ref()) } > 0 {}
}

/// Does what the signal would have done without a handler.
pub fn take_default_action(signal: Signal) {
    // SAFETY: the default action runs none of our code.
    let _ = unsafe { signal::signal(signal, SigHandler::SigDfl) };
    let _ = SigSet::from(signal).thread_unblock();
    raise(signal);
}

/// Whether a signal's `si_code` says that a POSIX timer or an `O_ASYNC` descriptor sent it.
pub fn is_from_timer_or_pipe(code: i64) -> bool {
    const POLL_IN_TO_POLL_HUP: std::ops::RangeInclusive<i64> = 1..=6;
    code == i64::from(libc::SI_TIMER) || POLL_IN_TO_POLL_HUP.contains(&code)
}

/// "15 (SIGTERM)".
pub fn describe(number: i32) -> String {
    Signal::try_from(number).map_or(number.to_string(), |name| format!("{number} ({name})"))
}
