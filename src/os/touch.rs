//! Lets any process that may write to a file wake those that watch it. Neither side opens the
//! file, since closing it again would drop the locks that SQLite holds on it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use nix::fcntl::{AT_FDCWD, AtFlags};
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};
use nix::sys::stat::{UtimensatFlags, utimensat};
use nix::sys::time::TimeSpec;
use nix::unistd::{AccessFlags, faccessat};

use super::descriptor::Placeholders;

pub fn touch(path: &Path) -> io::Result<()> {
    Ok(utimensat(AT_FDCWD, path, &TimeSpec::UTIME_NOW, &TimeSpec::UTIME_NOW, UtimensatFlags::FollowSymlink)?)
}

/// Fails with the reason if this process may not both read and write it.
pub fn check_access(path: &Path) -> io::Result<()> {
    Ok(faccessat(AT_FDCWD, path, AccessFlags::R_OK | AccessFlags::W_OK, AtFlags::AT_EACCESS)?)
}

/// Is readable once a watched file has been touched or deleted.
pub struct Touches(Inotify);

impl Touches {
    pub fn new() -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        Ok(Self(Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK)?))
    }

    /// Does nothing if the file that now has this path is watched already.
    pub fn watch(&self, path: &Path) -> io::Result<()> {
        Ok(self.0.add_watch(path, AddWatchFlags::IN_ATTRIB).map(drop)?)
    }

    /// Whether there were any since the last call.
    pub fn take(&self) -> bool {
        std::iter::from_fn(|| self.0.read_events().ok()).count() > 0
    }
}

impl AsFd for Touches {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
