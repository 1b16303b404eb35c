//! Lets any process that may write to a file wake those that watch it. Neither side opens the
//! file, since closing it again would drop the locks that SQLite holds on it.

use std::cell::Cell;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use nix::fcntl::{AT_FDCWD, AtFlags};
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify, WatchDescriptor};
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

/// Is readable once the watched file has been touched or deleted.
pub struct Touches(Inotify, Cell<Option<WatchDescriptor>>);

impl Touches {
    pub fn new() -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        Ok(Self(Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK)?, Cell::new(None)))
    }

    /// Watches the file that has this path now, and no other.
    pub fn watch(&self, path: &Path) -> io::Result<()> {
        self.replace_watch(Some(self.0.add_watch(path, AddWatchFlags::IN_ATTRIB)?));
        Ok(())
    }

    fn replace_watch(&self, new: Option<WatchDescriptor>) {
        let _ = self.1.replace(new).filter(|&old| Some(old) != new).map(|old| self.0.rm_watch(old));
    }

    /// Whether there were any since the last call.
    pub fn take(&self) -> bool {
        std::iter::from_fn(|| self.0.read_events().ok()).count() > 0
    }
}

/// A forked child may keep it open, and so in the parent's epoll set, where it must stay silent.
impl Drop for Touches {
    fn drop(&mut self) {
        self.replace_watch(None);
        self.take();
    }
}

impl AsFd for Touches {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
