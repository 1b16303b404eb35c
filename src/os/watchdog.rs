//! Kills this process and its descendants at a set time, whatever its main thread is doing.
//!
//! It is a thread, because a signal handler would not run while signals are blocked, and the
//! kernel's SIGKILL alone would spare the descendants, and the first process of a container.

use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::unistd::{self, Pid};

use super::clock::Clock;
use super::descendants::SpareDescriptor;
use super::nanos::Nanos;
use super::process::{Process, kill_self};
use super::signal;
use super::signal_timer::SignalTimer;
use super::thread::spawn;
use super::{descendants, fork};

/// How long the thread gets before the kernel ends the process, should a log hang it.
const PATIENCE: Nanos = Nanos::from_millis(2000);

/// How long the script gets to halt, so that a process that it is just starting is found too.
const HALTING: Duration = Duration::from_millis(20);

/// The process that is being killed, or 0.
static VICTIM: AtomicU32 = AtomicU32::new(0);

/// What it writes to stderr before it kills.
pub struct Notice {
    pub text: String,
    /// A file to append to as well.
    pub log: Option<PathBuf>,
}

/// It is called off when it is dropped. It does not watch a forked child.
pub struct Watchdog {
    thread: Option<JoinHandle<()>>,
    wake_thread: SignalTimer,
    called_off: Arc<AtomicBool>,
    /// One continues a process that is stopped, and one is the kernel's SIGKILL.
    _from_kernel: [SignalTimer; 2],
    generation: u32,
}

impl Watchdog {
    /// The time is on the boot clock.
    pub fn new(at: Nanos, notice: Notice) -> io::Result<Self> {
        let from_kernel =
            [SignalTimer::new(Clock::Boot, libc::SIGCONT)?, SignalTimer::new(Clock::Boot, libc::SIGKILL)?];
        let called_off = Arc::new(AtomicBool::new(false));
        let (thread, wake_thread) = start(at, notice, called_off.clone())?;
        wake_thread.set(Some(at));
        from_kernel[0].set(Some(at));
        from_kernel[1].set(Some(at + PATIENCE));
        Ok(Self {
            thread: Some(thread),
            wake_thread,
            called_off,
            _from_kernel: from_kernel,
            generation: fork::generation(),
        })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let thread = self.thread.take();
        if self.generation != fork::generation() {
            return mem::forget(thread);
        }
        self.called_off.store(true, SeqCst);
        self.wake_thread.set(Some(Nanos::ZERO));
        thread.map(JoinHandle::join);
    }
}

/// For the interrupt after [`signal::deadline_signal`]: the script must not go on when its command
/// dies. The signal's handler may not halt, since it may hold the allocator's lock, as in `fork()`.
pub fn halt_if_killing() {
    match VICTIM.load(SeqCst) {
        0 => {}
        victim if victim == std::process::id() => loop {
            unistd::pause();
        },
        _an_ancestor => kill_self(),
    }
}

/// Also gives the timer that wakes the thread, which only that thread can make.
fn start(at: Nanos, notice: Notice, called_off: Arc<AtomicBool>) -> io::Result<(JoinHandle<()>, SignalTimer)> {
    let (sender, receiver) = mpsc::channel();
    let spare = SpareDescriptor::new().ok();
    let thread = spawn("mexti-deadline", move || {
        let timer = SignalTimer::new(Clock::Boot, signal::deadline_signal());
        if timer.is_ok() & sender.send(timer).is_ok() {
            watch(at, &notice, &called_off, spare);
        }
    })?;
    Ok((thread, receiver.recv().map_err(io::Error::other)??))
}

fn watch(at: Nanos, notice: &Notice, called_off: &AtomicBool, spare: Option<SpareDescriptor>) {
    // The time comes first: a script that was stopped may wake and call it off in the same moment as we do.
    while Clock::Boot.now() < at {
        if called_off.load(SeqCst) {
            return;
        }
        signal::wait_for(signal::deadline_signal());
    }
    VICTIM.store(std::process::id(), SeqCst);
    Process(Pid::this()).signal_main_thread(signal::deadline_signal());
    write(notice);
    thread::sleep(HALTING);
    drop(spare);
    descendants::kill_all();
    kill_self();
}

fn write(Notice { text, log }: &Notice) {
    // Nobody may be reading a pipe that is full.
    if poll(&mut [PollFd::new(io::stderr().as_fd(), PollFlags::POLLOUT)], PollTimeout::from(100_u8)) == Ok(1) {
        let _ = unistd::write(io::stderr(), text.as_bytes());
    }
    let open = |path| File::options().append(true).create(true).mode(0o644).custom_flags(libc::O_NONBLOCK).open(path);
    let _ = log.as_ref().map(|path| open(path)?.write_all(text.as_bytes()));
}
