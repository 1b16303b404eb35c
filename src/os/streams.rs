//! What has become of a task's output streams, which are a pipe to its keeper.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};

use nix::errno::Errno;
use nix::libc;
use nix::sys::stat::fstat;

pub struct Streams {
    /// There is something in the pipe.
    pub has_output: bool,
    /// Standard output or standard error has been closed, or leads elsewhere now.
    pub have_changed: bool,
}

/// `None` if the pipe or the idle `channel` has been closed.
pub fn look(pipe: BorrowedFd, channel: BorrowedFd) -> Option<Streams> {
    let mut watched =
        [pipe.as_raw_fd(), channel.as_raw_fd()].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
    // SAFETY: the array has that many entries, and a closed descriptor is only reported.
    while let Err(error) = Errno::result(unsafe { libc::poll(watched.as_mut_ptr(), 2, 0) }) {
        (error == Errno::EINTR).then_some(())?;
    }
    // Both ends of a pipe are one inode.
    let identity = |fd: BorrowedFd| fstat(fd).ok().map(|file| (file.st_dev, file.st_ino));
    let have_changed = [identity(io::stdout().as_fd()), identity(io::stderr().as_fd())] != [identity(pipe); 2];
    let [pipe, channel] = watched.map(|it| it.revents);
    let streams = Streams { has_output: pipe & libc::POLLIN != 0, have_changed };
    (pipe & libc::POLLNVAL == 0 && channel == 0).then_some(streams)
}
