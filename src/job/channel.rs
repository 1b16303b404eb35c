//! Messages between the processes of a run.

use std::io;
use std::marker::PhantomData;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::os::signal::Blocked;
use crate::os::socket::Socket;

/// It sends `Out` and receives `In`.
pub(super) struct Channel<Out, In> {
    pub socket: Arc<Socket>,
    received: Vec<u8>,
    is_open: bool,
    messages: PhantomData<fn(Out) -> In>,
}

impl<Out: BorshSerialize, In: BorshDeserialize> Channel<Out, In> {
    pub fn new(socket: Socket) -> Self {
        Self { socket: Arc::new(socket), received: Vec::new(), is_open: true, messages: PhantomData }
    }

    pub fn send(&self, message: &Out) -> io::Result<()> {
        self.socket.send(&borsh::to_vec(message)?, true)
    }

    /// The next message, if all of it has arrived.
    pub fn receive(&mut self) -> Option<In> {
        self.is_open = self.is_open && self.socket.receive(&mut self.received);
        let mut rest = self.received.as_slice();
        let message = In::deserialize(&mut rest).ok()?;
        self.received.drain(..self.received.len() - rest.len());
        Some(message)
    }

    /// Waits for the next message. `None` once the other process has gone.
    pub fn wait(&mut self) -> Option<In> {
        loop {
            match (self.receive(), self.descriptor()) {
                (None, Some(fd)) => Blocked::all().wait([fd], None).ok()?,
                (message, _) => return message,
            }
        }
    }

    /// `None` once [`Self::receive`] has found the other end closed, and in a forked child.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.socket.descriptor().filter(|_| self.is_open)
    }
}
