//! Child processes, each the leader of its own group.

use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::{fs, mem};

use nix::errno::Errno;
use nix::fcntl::{OFlag, open};
use nix::libc;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::stat::Mode;
use nix::sys::wait::waitpid;
use nix::unistd::{self, ForkResult, Pid, setpgid};

pub fn host_name() -> String {
    unistd::gethostname().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_alive(pid: i64) -> bool {
    i32::try_from(pid).is_ok_and(|pid| pid > 0 && kill(Pid::from_raw(pid), None) != Err(Errno::ESRCH))
}

pub enum Exit {
    Status(i32),
    Signal(i32),
    /// The script has waited for it, or ignores SIGCHLD.
    Unknown,
}

pub struct Process(Pid);

impl Process {
    /// Runs `body` in a forked child, which then ends with no clean-up at all.
    pub fn fork(body: impl FnOnce()) -> io::Result<Self> {
        // SAFETY: our only other threads renew leases, and the child abandons all that they share.
        // The allocator is kept usable by libc.
        match unsafe { unistd::fork() }? {
            ForkResult::Parent { child } => {
                // On both sides, so that the group exists whichever runs first.
                let _ = setpgid(child, child);
                Ok(Self(child))
            }
            ForkResult::Child => {
                let _ = setpgid(Pid::this(), Pid::this());
                // Orphans then stay its children, where `kill_descendants` finds them.
                let _ = nix::sys::prctl::set_child_subreaper(true);
                exit_now(panic::catch_unwind(AssertUnwindSafe(body)).map_or(101, |()| 0))
            }
        }
    }

    pub fn signal_group(&self, signal: Signal) {
        // Once the script has waited for the child, its number may be another process's.
        let is_reused = matches!(self.exit(false), Some(Exit::Unknown)) && is_alive(self.0.as_raw().into());
        if !is_reused {
            let _ = killpg(self.0, signal);
        }
    }

    /// How it ended, if it has. It stays a zombie, and so keeps its number, until [`Self::reap`].
    pub fn exit(&self, wait: bool) -> Option<Exit> {
        let flags = libc::WEXITED | libc::WNOWAIT | if wait { 0 } else { libc::WNOHANG };
        // SAFETY: a zeroed siginfo is valid, and waitid sets the fields of a child's or none.
        // nix's wrapper fails on a death by a real-time signal.
        let (result, code, status) = unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            let result = libc::waitid(libc::P_PID, self.0.as_raw() as libc::id_t, &mut info, flags);
            (Errno::result(result), info.si_code, info.si_status())
        };
        match (result, code) {
            (Err(Errno::EINTR), _) | (Ok(_), 0) => None,
            (Err(_), _) => Some(Exit::Unknown),
            (Ok(_), libc::CLD_EXITED) => Some(Exit::Status(status)),
            (Ok(_), _) => Some(Exit::Signal(status)),
        }
    }

    pub fn reap(&self) {
        let _ = waitpid(self.0, Some(nix::sys::wait::WaitPidFlag::WNOHANG));
    }
}

pub fn exit_now(status: i32) -> ! {
    // SAFETY: this is always allowed.
    unsafe { libc::_exit(status) }
}

/// In a child of [`Process::fork`]: kills all that it has spawned, in whatever group or session.
/// Safe to call in a signal handler.
pub fn kill_descendants() {
    // Killing a child makes its children ours, for the next pass.
    while kill_children() {}
}

fn kill_children() -> bool {
    let mut list = [0; 4096];
    let Ok(fd) = open(c"/proc/thread-self/children", OFlag::O_RDONLY | OFlag::O_CLOEXEC, Mode::empty()) else {
        return false;
    };
    let length = fs::File::from(fd).read(&mut list).unwrap_or(0);
    // Each number ends with a space; one that is cut short has none.
    let numbers = list[..length].split_inclusive(|&byte| byte == b' ').filter_map(|word| word.strip_suffix(b" "));
    let pids = numbers.filter_map(|number| str::from_utf8(number).ok()?.parse().ok()).map(Pid::from_raw);
    let killed = pids.filter(|&pid| kill(pid, Signal::SIGKILL).is_ok());
    killed.map(|pid| waitpid(pid, None)).fold(false, |_, _| true)
}

/// Kills this process, and its group if it is a child of [`Process::fork`]. Safe in a handler.
pub fn kill_self(with_group: bool) -> ! {
    if with_group {
        let _ = killpg(Pid::this(), Signal::SIGKILL);
    }
    let _ = kill(Pid::this(), Signal::SIGKILL);
    // The first process of a container is immune to that.
    exit_now(128 + Signal::SIGKILL as i32)
}
