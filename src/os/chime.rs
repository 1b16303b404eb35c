//! Lets one thread wake another that waits on descriptors.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Mutex;

use nix::fcntl::{FcntlArg, OFlag, fcntl};

use super::descriptor::Placeholders;
use super::file;

/// A pipe, since only that can also send a signal.
pub struct Chime {
    reader: File,
    writer: File,
    is_muted: Mutex<bool>,
}

impl Chime {
    pub fn new() -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        let (reader, writer) = file::pipe()?;
        fcntl(&writer, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self { reader, writer, is_muted: Mutex::new(false) })
    }

    pub fn ring(&self) {
        if let Ok(false) = self.is_muted.lock().as_deref() {
            // A pipe that is full has rung already.
            let _ = (&self.writer).write(&[0]);
        }
    }

    /// Whether it has rung since the last call.
    pub fn take(&self) -> bool {
        let mut buffer = [0; 256];
        std::iter::from_fn(|| (&self.reader).read(&mut buffer).ok().filter(|&count| count > 0)).count() > 0
    }

    /// As good as closing it, for a listener that leaves while another thread, or a forked
    /// child, still has it.
    pub fn mute(&self) {
        let _ = self.is_muted.lock().map(|mut is_muted| *is_muted = true);
        let _ = fcntl(&self.reader, FcntlArg::F_SETFL(OFlag::O_NONBLOCK));
        self.take();
    }
}

impl AsFd for Chime {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ringing_never_waits_for_a_listener() {
        let chime = Chime::new().unwrap();
        (0..70_000).for_each(|_| chime.ring());
        assert_eq!([chime.take(), chime.take()], [true, false]);
    }
}
