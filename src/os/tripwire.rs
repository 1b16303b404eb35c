//! Has the kernel kill a process group as soon as this process dies, even by SIGKILL.
//!
//! It is a pipe that carries nothing. When either end closes, the other sends its signal.

use std::io;
use std::os::fd::{AsFd, OwnedFd};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::signal::Signal;
use nix::unistd::pipe2;

use super::file::signal_on_event;
use super::process::Process;

/// No other process may get these descriptors. Dropping it kills nobody.
pub struct Tripwire([OwnedFd; 2]);

impl Tripwire {
    pub fn new(group_leader: Process) -> io::Result<Self> {
        let wire = Self(pipe2(OFlag::O_CLOEXEC)?.into());
        wire.0.iter().try_for_each(|end| signal_on_event(end.as_fd(), -group_leader.0.as_raw(), Signal::SIGKILL))?;
        Ok(wire)
    }
}

impl Drop for Tripwire {
    fn drop(&mut self) {
        // A panic is a death too.
        if !std::thread::panicking() {
            self.0.iter().for_each(|end| _ = fcntl(end, FcntlArg::F_SETFL(OFlag::empty())));
        }
    }
}
