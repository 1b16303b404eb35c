//! A socket that never blocks, and waiting for it until a deadline.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::libc::{EINPROGRESS, MSG_NOSIGNAL};
pub use nix::poll::PollFlags as Interest;
use nix::poll::{PollFd, ppoll};
use socket2::{SockAddr, SockRef, TcpKeepalive, Type};

use super::patience::left;
use crate::os::descriptor::Placeholders;
use crate::os::fork::PrivateFile;

/// Keeps an idle connection in the tables of firewalls and load balancers.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));

pub struct Socket(PrivateFile);

impl Socket {
    pub fn connect(address: &SockAddr, deadline: Instant) -> io::Result<Self> {
        let socket = Self::open(address)?;
        let raw = SockRef::from(socket.file()?);
        if !address.is_unix() {
            raw.set_tcp_nodelay(true)?;
            raw.set_tcp_keepalive(&KEEPALIVE)?;
        }
        match raw.connect(address) {
            Err(error) if error.raw_os_error() == Some(EINPROGRESS) => {
                socket.wait(Interest::POLLOUT, None, deadline)?
            }
            other => other?,
        }
        raw.take_error()?.map_or(Ok(socket), Err)
    }

    fn open(address: &SockAddr) -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        let socket = socket2::Socket::new(address.domain(), Type::STREAM.nonblocking(), None)?;
        // A copy is never a standard stream, even if another thread has just let one go.
        PrivateFile::new(OwnedFd::from(socket).try_clone()?.into()).map(Self)
    }

    /// Fails with `TimedOut` at the deadline, or as soon as `stop` is readable.
    pub fn wait(&self, interest: Interest, stop: Option<BorrowedFd>, deadline: Instant) -> io::Result<()> {
        let socket = self.file()?.as_fd();
        let mut fds = [PollFd::new(socket, interest), PollFd::new(stop.unwrap_or(socket), Interest::POLLIN)];
        loop {
            match ppoll(&mut fds[..1 + usize::from(stop.is_some())], Some(left(deadline).into()), None) {
                Ok(_) if fds[0].any() == Some(false) => return Err(ErrorKind::TimedOut.into()),
                Ok(_) => return Ok(()),
                Err(Errno::EINTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn file(&self) -> io::Result<&File> {
        self.0.get().ok_or(ErrorKind::NotConnected.into())
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        SockRef::from(self.file()?).send_with_flags(bytes, MSG_NOSIGNAL)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
