//! What has become of a task's output streams, which are a pipe to its keeper.

use std::os::fd::{AsRawFd, BorrowedFd};

use nix::errno::Errno;
use nix::libc;

pub struct Streams {
    /// There is something in the pipe.
    pub has_output: bool,
    /// Standard output or standard error has been closed, or is a file now.
    pub have_changed: bool,
}

/// One call to the system. `None` if the pipe or the idle `channel` has been closed.
pub fn look(pipe: BorrowedFd, channel: BorrowedFd) -> Option<Streams> {
    // The writing end of a pipe is never readable, while a file always is.
    let watched = [pipe.as_raw_fd(), channel.as_raw_fd(), libc::STDOUT_FILENO, libc::STDERR_FILENO];
    let mut watched = watched.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
    // SAFETY: the array has that many entries, and a closed descriptor is only reported.
    while let Err(error) = Errno::result(unsafe { libc::poll(watched.as_mut_ptr(), 4, 0) }) {
        (error == Errno::EINTR).then_some(())?;
    }
    let [pipe, channel, output, errors] = watched.map(|it| it.revents);
    let streams = Streams { has_output: pipe & libc::POLLIN != 0, have_changed: output | errors != 0 };
    (pipe & libc::POLLNVAL == 0 && channel == 0).then_some(streams)
}
