//! This process and its children.

use std::panic::{self, AssertUnwindSafe};
use std::{fs, io, mem};

use nix::errno::Errno;
use nix::libc;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{self, ForkResult, Pid, setpgid};

pub fn host_name() -> String {
    unistd::gethostname().unwrap_or_default().to_string_lossy().into_owned()
}

/// The user's name, or else the number.
pub fn user_name(uid: u32) -> String {
    unistd::User::from_uid(uid.into()).ok().flatten().map_or(uid.to_string(), |user| user.name)
}

pub fn this_user() -> u32 {
    unistd::geteuid().as_raw()
}

/// How many bytes of this process are in memory, or 0 if that can't be told.
pub fn resident_size() -> usize {
    let sizes = fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages: usize = sizes.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0);
    // SAFETY: the call takes an integer.
    pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize
}

#[derive(Clone, Copy)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

/// Proof that this is a child of [`Process::fork`], which ends without returning to its parent's code.
pub struct Forked(());

#[derive(Clone, Copy, PartialEq)]
pub struct Process(pub(super) Pid);

impl Process {
    /// Runs `body` in a forked child, which then exits with that status and no clean-up at all.
    pub fn fork(body: impl FnOnce(&Forked) -> i32) -> io::Result<Self> {
        // SAFETY: the child abandons all that our other threads share, by its fork generation.
        // The allocator is kept usable by libc.
        match unsafe { unistd::fork() }? {
            ForkResult::Parent { child } => Ok(Self(child)),
            ForkResult::Child => exit_now(panic::catch_unwind(AssertUnwindSafe(|| body(&Forked(())))).unwrap_or(101)),
        }
    }

    pub fn id(self) -> u32 {
        self.0.as_raw().cast_unsigned()
    }

    /// Makes it the leader of a new process group, which gets none of the terminal's signals.
    pub fn lead_group(self) {
        let _ = setpgid(self.0, self.0);
    }

    pub fn signal_group(self, signal: Signal) {
        let _ = killpg(self.0, signal);
    }

    /// The signal is a number, because nix has no names for the real-time ones.
    pub fn signal_main_thread(self, signal: i32) {
        // SAFETY: the call takes three integers.
        unsafe { libc::syscall(libc::SYS_tgkill, self.0.as_raw(), self.0.as_raw(), signal) };
    }

    /// Waits for its end. `None` if the script has done so, or ignores SIGCHLD.
    pub fn wait(self) -> Option<Exit> {
        loop {
            match reap(libc::P_PID, self.id(), 0) {
                Err(Errno::EINTR) => {}
                reaped => return reaped.ok().flatten().map(|(_, exit)| exit),
            }
        }
    }
}

/// Gives each child that has ended to `ended`. Returns whether any are left.
pub fn reap_children(mut ended: impl FnMut(Process, Exit)) -> bool {
    loop {
        match reap(libc::P_ALL, 0, libc::WNOHANG | libc::__WALL) {
            Ok(Some((child, exit))) => ended(child, exit),
            left => return left.is_ok(),
        }
    }
}

/// Also those that have ended. It reaps none.
pub fn has_children() -> bool {
    reap(libc::P_ALL, 0, libc::WNOHANG | libc::WNOWAIT | libc::__WALL).is_ok()
}

fn reap(kind: libc::idtype_t, id: u32, flags: i32) -> nix::Result<Option<(Process, Exit)>> {
    // SAFETY: a zeroed siginfo is valid, and waitid sets the fields of a child's or none.
    // nix's wrapper fails on a death by a real-time signal.
    let (code, pid, status) = unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        Errno::result(libc::waitid(kind, id, &mut info, libc::WEXITED | flags))?;
        (info.si_code, info.si_pid(), info.si_status())
    };
    let exit = if code == libc::CLD_EXITED { Exit::Status(status) } else { Exit::Signal(status) };
    Ok((pid != 0).then_some((Process(Pid::from_raw(pid)), exit)))
}

pub fn exit_now(status: i32) -> ! {
    // SAFETY: this is always allowed.
    unsafe { libc::_exit(status) }
}

pub(super) fn kill_self() -> ! {
    let _ = kill(Pid::this(), Signal::SIGKILL);
    // The first process of a container is immune to that.
    exit_now(128 + Signal::SIGKILL as i32)
}
