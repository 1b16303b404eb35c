//! Messages between the processes of a run.

use std::marker::PhantomData;
use std::os::fd::BorrowedFd;
use std::sync::Arc;
use std::{io, mem};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::os::signal::Blocked;
use crate::os::socket::Socket;

/// It sends `Out` and receives `In`.
pub(super) struct Channel<Out, In> {
    pub socket: Arc<Socket>,
    received: Vec<u8>,
    /// What has been posted, and has found no room yet.
    unsent: Vec<u8>,
    is_open: bool,
    messages: PhantomData<fn(Out) -> In>,
}

impl<Out: BorshSerialize, In: BorshDeserialize> Channel<Out, In> {
    pub fn new(socket: Socket) -> Self {
        Self {
            socket: Arc::new(socket),
            received: Vec::new(),
            unsent: Vec::new(),
            is_open: true,
            messages: PhantomData,
        }
    }

    /// Waits until there is room for it, and for all that was posted before.
    pub fn send(&mut self, message: &Out) -> io::Result<()> {
        message.serialize(&mut self.unsent)?;
        self.socket.send(&mem::take(&mut self.unsent), true)
    }

    /// Never waits. What finds no room goes with a later [`Self::flush`].
    pub fn post(&mut self, message: &Out) {
        message.serialize(&mut self.unsent).expect("room in a vector");
        self.flush();
    }

    /// Returns whether nothing is left to send.
    pub fn flush(&mut self) -> bool {
        if !self.unsent.is_empty() {
            let done = self.socket.send_some(&self.unsent).unwrap_or(self.unsent.len());
            self.unsent.drain(..done);
        }
        self.unsent.is_empty()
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
