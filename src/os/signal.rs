//! This thread's signal mask, and waiting without missing a signal.

use std::os::fd::{AsFd, BorrowedFd};
use std::{io, mem, ptr};

use nix::errno::Errno;
use nix::libc;
use nix::poll::{PollFd, PollFlags, ppoll};
pub use nix::sys::signal::Signal;
use nix::sys::signal::{self, SigHandler, SigSet, SigmaskHow};
use nix::sys::signalfd::{SfdFlags, SignalFd};

use super::clock::timespec;
use super::descriptor::Placeholders;
use super::nanos::Nanos;

/// Holds back all signals until it is dropped. One that comes in the meantime ends the next wait,
/// so nothing can slip in between a check and the wait that follows it.
pub struct Blocked {
    before: SigSet,
}

impl Blocked {
    pub fn all() -> Self {
        Self { before: SigSet::all().thread_swap_mask(SigmaskHow::SIG_SETMASK).expect("a valid mask") }
    }

    /// Waits until a descriptor is readable, a signal is handled, or `timeout` nanoseconds pass.
    pub fn wait<'a>(&self, fds: impl IntoIterator<Item = BorrowedFd<'a>>, timeout: Option<Nanos>) -> io::Result<()> {
        self.wait_for_signal(fds, timeout).map(drop)
    }

    /// As [`Self::wait`], and says whether a signal was handled.
    pub fn wait_for_signal<'a>(
        &self,
        fds: impl IntoIterator<Item = BorrowedFd<'a>>,
        timeout: Option<Nanos>,
    ) -> io::Result<bool> {
        wait(fds, timeout, self.before)
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        self.before.thread_set_mask().expect("a valid mask");
    }
}

/// Reads some signals from a descriptor while it waits, in place of their being handled.
pub struct Catcher {
    reader: SignalFd,
    signals: SigSet,
}

impl Catcher {
    pub fn new(signals: [Signal; 2]) -> io::Result<Self> {
        let (_placeholders, signals) = (Placeholders::new()?, SigSet::from_iter(signals));
        Ok(Self { reader: SignalFd::with_flags(&signals, SfdFlags::SFD_CLOEXEC | SfdFlags::SFD_NONBLOCK)?, signals })
    }

    /// As [`Blocked::wait`], with no timeout. Returns the signal that it caught, if any.
    pub fn wait<'a>(
        &'a self,
        blocked: &Blocked,
        fds: impl IntoIterator<Item = BorrowedFd<'a>>,
    ) -> io::Result<Option<Signal>> {
        let mut mask = blocked.before;
        mask.extend(&self.signals);
        wait(fds.into_iter().chain([self.reader.as_fd()]), None, mask)?;
        Ok(self.reader.read_signal()?.and_then(|info| Signal::try_from(info.ssi_signo as i32).ok()))
    }
}

fn wait<'a>(fds: impl IntoIterator<Item = BorrowedFd<'a>>, timeout: Option<Nanos>, mask: SigSet) -> io::Result<bool> {
    let mut fds: Vec<PollFd> = fds.into_iter().map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect();
    match ppoll(&mut fds, timeout.map(timespec), Some(mask)) {
        Ok(_) => Ok(false),
        Err(Errno::EINTR) => Ok(true),
        Err(error) => Err(error.into()),
    }
}

/// Tells a script that its time is up. PHP takes the first real-time signal, and profilers the next.
pub fn deadline_signal() -> i32 {
    libc::SIGRTMIN() + 5
}

/// By number, because nix has no names for the real-time signals.
fn set_of(signal: i32) -> libc::sigset_t {
    let mut set = *SigSet::empty().as_ref();
    // SAFETY: the set is valid, and a number that is no signal is refused.
    unsafe { libc::sigaddset(&mut set, signal) };
    set
}

pub fn unblock(signal: i32) {
    // SAFETY: the set is valid, and the old mask is optional.
    unsafe { libc::pthread_sigmask(libc::SIG_UNBLOCK, &set_of(signal), ptr::null_mut()) };
}

/// Sleeps until a blocked signal comes, or the process has been stopped and continued.
pub(super) fn wait_for(signal: i32) {
    // SAFETY: the set is valid, and the details are optional.
    unsafe { libc::sigwaitinfo(&set_of(signal), ptr::null_mut()) };
}

/// For a new program, which would keep the signals that this one ignores.
pub(super) fn restore_defaults() {
    // SAFETY: the default action runs none of our code, and a signal that has no other is refused.
    (1..=libc::SIGRTMAX()).for_each(|signal| _ = unsafe { libc::signal(signal, libc::SIG_DFL) });
}

/// What the process did on SIGCHLD. If it ignored that, no exit status could be had.
pub struct ChildSignalAction(libc::sigaction);

impl ChildSignalAction {
    pub fn replace_with_default() -> Self {
        // SAFETY: a zeroed action is the default one.
        unsafe {
            let mut before = mem::zeroed();
            libc::sigaction(libc::SIGCHLD, &mem::zeroed(), &mut before);
            Self(before)
        }
    }

    pub fn restore(&self) {
        // SAFETY: this process had that action before.
        unsafe { libc::sigaction(libc::SIGCHLD, &self.0, ptr::null_mut()) };
    }
}

/// Sends it to whichever of our threads waits for it.
pub fn send_to_self(signal: Signal) {
    let _ = signal::kill(nix::unistd::Pid::this(), signal);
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
    let (set, no_wait) = (SigSet::from(signal), timespec(Nanos::ZERO));
    // SAFETY: the set and the timeout are valid, and the details are optional.
    while unsafe { libc::sigtimedwait(set.as_ref(), ptr::null_mut(), no_wait.as_ref()) } > 0 {}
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
