//! The command's standard output.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Arc;

use nix::fcntl::{FcntlArg, fcntl};
use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::unistd::dup2_stdout;

use super::descriptor::Placeholders;
use super::fork::PrivateFile;

/// A forked child does not get it.
#[derive(Clone)]
pub struct Console(Arc<PrivateFile>);

/// Until it is dropped, what is printed past the console goes to standard error.
#[must_use]
pub struct Diversion(Console);

impl Console {
    pub fn new() -> io::Result<Self> {
        Placeholders::new()?.keep();
        PrivateFile::new(io::stdout().as_fd().try_clone_to_owned()?.into()).map(Arc::new).map(Self)
    }

    pub fn exclusive() -> io::Result<(Self, Diversion)> {
        let console = Self::new()?;
        dup2_stdout(io::stderr())?;
        Ok((console.clone(), Diversion(console)))
    }

    /// In one piece, however long it is, among the processes that print this way.
    pub fn print(&self, bytes: &[u8]) -> io::Result<()> {
        let Some(file) = self.0.get() else { return Ok(()) };
        set_lock(file, libc::F_WRLCK);
        let written = write_all(file, bytes);
        set_lock(file, libc::F_UNLCK);
        written
    }

    /// `None` unless it is a terminal.
    pub fn columns(&self) -> Option<usize> {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the descriptor is open, and this request fills in a `winsize`.
        let status = unsafe { libc::ioctl(self.0.get()?.as_raw_fd(), libc::TIOCGWINSZ, &mut size) };
        (status == 0 && size.ws_col > 0).then_some(size.ws_col.into())
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        let Self(Console(file)) = self;
        let _ = file.get().map(dup2_stdout);
    }
}

/// Also to a file that another process has set not to block.
pub fn write_all(mut file: impl Write + AsFd, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match file.write(bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                let _ = poll(&mut [PollFd::new(file.as_fd(), PollFlags::POLLOUT)], PollTimeout::NONE);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// `flock(2)` would not do, since the processes share one open file. Without the lock, it prints all the same.
fn set_lock(file: &File, kind: i32) {
    let whole = libc::flock { l_type: kind as i16, l_whence: libc::SEEK_SET as i16, l_start: 0, l_len: 0, l_pid: 0 };
    let _ = fcntl(file, FcntlArg::F_SETLKW(&whole));
}
