//! What std lacks for lock files and pipes.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::libc;
use nix::unistd::pipe2;

use super::signal::Signal;

/// Opens without following a symlink, waiting on a FIFO or taking a terminal.
pub const CAUTIOUS: i32 = libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_NOCTTY;

/// The error from writing to a file that was opened for reading.
pub const OPENED_READ_ONLY: i32 = libc::EBADF;

#[derive(Clone, Copy)]
pub enum Flock {
    Exclusive = libc::LOCK_EX as isize,
    Shared = libc::LOCK_SH as isize,
    Unlock = libc::LOCK_UN as isize,
}

/// `flock(2)`, which std does not promise to use. Returns false if the lock is taken.
pub fn try_flock(file: &File, kind: Flock) -> io::Result<bool> {
    // SAFETY: the descriptor is open.
    match Errno::result(unsafe { libc::flock(file.as_raw_fd(), kind as i32 | libc::LOCK_NB) }) {
        Ok(_) => Ok(true),
        Err(Errno::EWOULDBLOCK) => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// Sets a mark that others can see without disturbing anything, and that goes when the file is
/// closed: a shared byte-range lock, which is independent of `flock(2)`.
pub fn mark(file: &File) -> io::Result<()> {
    Ok(fcntl(file, FcntlArg::F_OFD_SETLK(&first_byte(libc::F_RDLCK))).map(drop)?)
}

pub fn is_marked(file: &File) -> bool {
    let mut range = first_byte(libc::F_WRLCK);
    fcntl(file, FcntlArg::F_OFD_GETLK(&mut range)).is_ok() && i32::from(range.l_type) == libc::F_RDLCK
}

fn first_byte(kind: i32) -> libc::flock {
    libc::flock { l_type: kind as i16, l_whence: libc::SEEK_SET as i16, l_start: 0, l_len: 1, l_pid: 0 }
}

/// The reading end, which does not block, and the writing end, which does.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = pipe2(OFlag::O_CLOEXEC)?;
    fcntl(&reader, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok((reader.into(), writer.into()))
}

pub fn make_blocking(file: &File) -> io::Result<()> {
    Ok(fcntl(file, FcntlArg::F_SETFL(OFlag::empty())).map(drop)?)
}

/// For a pipe or a socket, which no longer blocks afterwards.
pub fn signal_when_readable(fd: BorrowedFd, signal: Signal) -> io::Result<()> {
    signal_on_event(fd, std::process::id().cast_signed(), signal)
}

/// `target` is a process or, negated, a process group.
pub(super) fn signal_on_event(fd: BorrowedFd, target: i32, signal: Signal) -> io::Result<()> {
    const F_SETSIG: i32 = 10;
    for (command, argument) in [(libc::F_SETOWN, target), (F_SETSIG, signal as i32)] {
        // SAFETY: the descriptor is open, and both commands take an integer.
        Errno::result(unsafe { libc::fcntl(fd.as_raw_fd(), command, argument) })?;
    }
    Ok(fcntl(fd, FcntlArg::F_SETFL(OFlag::O_ASYNC | OFlag::O_NONBLOCK)).map(drop)?)
}

/// Tells a file from one that has taken its place.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}
