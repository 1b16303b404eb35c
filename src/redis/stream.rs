//! The bytes of a connection, plain or encrypted.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::BorrowedFd;
use std::time::Instant;

use super::error::{Error, Result};
use super::socket::{Interest, Socket};
use super::tls::TlsStream;

pub enum Stream {
    Plain(Socket),
    Tls(TlsStream),
}

impl Stream {
    /// Reads at least a byte. What has arrived is read even after the deadline.
    pub fn read(&mut self, buffer: &mut [u8], stop: Option<BorrowedFd>, deadline: Instant) -> Result<usize> {
        let socket = match self {
            Self::Tls(stream) => return stream.complete(stop, deadline, |stream| stream.ssl_read(buffer)),
            Self::Plain(socket) => socket,
        };
        loop {
            socket.wait(Interest::POLLIN, stop, deadline)?;
            if let Some(length) = progress(socket.read(buffer))? {
                return Ok(length);
            }
        }
    }

    pub fn write_all(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<()> {
        while !bytes.is_empty() {
            let written = match self {
                Self::Tls(stream) => stream.complete(None, deadline, |stream| stream.ssl_write(bytes))?,
                Self::Plain(socket) => match progress(socket.write(bytes))? {
                    Some(length) => length,
                    None => socket.wait(Interest::POLLOUT, None, deadline).map(|()| 0)?,
                },
            };
            bytes = &bytes[written..];
        }
        Ok(())
    }
}

/// `None` if the socket was not ready.
fn progress(result: io::Result<usize>) -> Result<Option<usize>> {
    match result {
        Ok(0) => Err(Error::closed()),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        other => Ok(Some(other?)),
    }
}
