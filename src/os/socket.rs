//! One end of a connection between two of our processes.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::socket::{MsgFlags, recv, send};

use super::descriptor::Placeholders;
use super::fork::PrivateFile;

/// A process that is forked or spawned later does not get it, so it closes when its owner dies.
pub struct Socket(PrivateFile);

/// The end that is meant for a child, which opens it after the fork.
pub struct FarEnd(OwnedFd);

impl FarEnd {
    pub fn open(self) -> io::Result<Socket> {
        PrivateFile::new(self.0.into()).map(Socket)
    }
}

impl Socket {
    pub fn pair() -> io::Result<(Self, FarEnd)> {
        let _placeholders = Placeholders::new()?;
        let (near, far) = UnixStream::pair()?;
        Ok((FarEnd(near.into()).open()?, FarEnd(far.into())))
    }

    /// `None` in a forked child.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.0.get().map(AsFd::as_fd)
    }

    /// Without `wait` it fails rather than block; a few bytes then go whole or not at all.
    pub fn send(&self, mut bytes: &[u8], wait: bool) -> io::Result<()> {
        let flags = if wait { MsgFlags::MSG_NOSIGNAL } else { MsgFlags::MSG_NOSIGNAL | MsgFlags::MSG_DONTWAIT };
        while !bytes.is_empty() {
            match send(self.descriptor().ok_or(Errno::EBADF)?.as_raw_fd(), bytes, flags) {
                Err(Errno::EINTR) => {}
                sent => bytes = &bytes[sent?..],
            }
        }
        Ok(())
    }

    /// Sends as many as there is room for now, and returns their number.
    pub fn send_some(&self, bytes: &[u8]) -> io::Result<usize> {
        let fd = self.descriptor().ok_or(Errno::EBADF)?;
        match send(fd.as_raw_fd(), bytes, MsgFlags::MSG_NOSIGNAL | MsgFlags::MSG_DONTWAIT) {
            Err(Errno::EAGAIN | Errno::EINTR) => Ok(0),
            sent => Ok(sent?),
        }
    }

    /// Whether the other end is closed, whatever is left to receive.
    pub fn has_hung_up(&self) -> bool {
        let Some(descriptor) = self.descriptor() else { return true };
        poll(&mut [PollFd::new(descriptor, PollFlags::empty())], PollTimeout::ZERO).is_ok_and(|count| count > 0)
    }

    /// Appends all that has arrived. Returns false once the other end is closed.
    pub fn receive(&self, into: &mut Vec<u8>) -> bool {
        let (Some(fd), mut buffer) = (self.descriptor(), [0; 4096]) else { return false };
        loop {
            match recv(fd.as_raw_fd(), &mut buffer, MsgFlags::MSG_DONTWAIT) {
                Ok(length @ 1..) => into.extend(&buffer[..length]),
                other => return other == Err(Errno::EAGAIN),
            }
        }
    }
}
