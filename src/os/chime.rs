//! Lets one thread wake another that waits on descriptors.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use nix::fcntl::{FcntlArg, OFlag, fcntl};

use super::descriptor::Placeholders;
use super::file;

/// A pipe, since only that can also send a signal.
pub struct Chime {
    reader: File,
    writer: File,
    is_muted: AtomicBool,
}

impl Chime {
    pub fn new() -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        let (reader, writer) = file::pipe()?;
        Ok(Self { reader, writer, is_muted: AtomicBool::new(false) })
    }

    pub fn ring(&self) {
        if !self.is_muted.load(SeqCst) {
            // A pipe that is full has rung already.
            let _ = (&self.writer).write(&[0]);
        }
    }

    /// Whether it has rung since the last call.
    pub fn take(&self) -> bool {
        let mut buffer = [0; 256];
        std::iter::from_fn(|| (&self.reader).read(&mut buffer).ok().filter(|&count| count > 0)).count() > 0
    }

    /// As good as closing it, for a listener that leaves while the other thread still has it.
    pub fn mute(&self) {
        self.is_muted.store(true, SeqCst);
        let _ = fcntl(&self.reader, FcntlArg::F_SETFL(OFlag::O_NONBLOCK));
        self.take();
    }
}

impl AsFd for Chime {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
