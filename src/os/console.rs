//! The command's standard output.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};

use nix::fcntl::{FcntlArg, fcntl};
use nix::libc;
use nix::unistd::dup2_stdout;

use super::descriptor::Placeholders;
use super::fork::PrivateFile;

/// A forked child does not get it.
pub struct Console(PrivateFile);

impl Console {
    pub fn new() -> io::Result<Self> {
        Placeholders::new()?.keep();
        PrivateFile::new(io::stdout().as_fd().try_clone_to_owned()?.into()).map(Self)
    }

    /// Until it is dropped, what anyone else prints goes to standard error.
    pub fn exclusive() -> io::Result<Self> {
        let console = Self::new()?;
        dup2_stdout(io::stderr())?;
        Ok(console)
    }

    /// In one piece, however long it is, among the processes that print this way.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let Some(mut file) = self.0.get() else { return Ok(()) };
        set_lock(file, libc::F_WRLCK);
        let written = file.write_all(text.as_bytes());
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

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.0.get().map(dup2_stdout);
    }
}

/// `flock(2)` would not do, since the processes share one open file. Without the lock, it prints all the same.
fn set_lock(file: &File, kind: i32) {
    let whole = libc::flock { l_type: kind as i16, l_whence: libc::SEEK_SET as i16, l_start: 0, l_len: 0, l_pid: 0 };
    let _ = fcntl(file, FcntlArg::F_SETLKW(&whole));
}
