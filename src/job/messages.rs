//! What the processes of a run tell one another.

use std::cell::RefCell;
use std::os::fd::BorrowedFd;

use borsh::{BorshDeserialize, BorshSerialize};

use super::channel::Channel;
use super::lines::Lines;
use super::outcome::Outcome;
use crate::timer::Nanos;

pub(super) type ToScript = Channel<News, (u32, Order)>;
pub(super) type ToTask = Channel<Answer, Request>;

/// From the script to the keeper. It goes with the number of the batch that it is meant for.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Order {
    /// Send this signal to the task's process group.
    Signal(i32),
    ExtendLeash(Nanos),
    CutLeash,
    /// End the run as its timeout would.
    Abort,
    Kill,
    /// A batch is on the tray. This is its leash.
    Begin(Nanos),
    Retire,
}

/// From the keeper to the script.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum News {
    /// The run no longer has the script's sockets.
    Disconnected,
    Lines(Lines),
    Batch(BatchNews),
    Ended(Outcome),
}

/// Of a reused child. A run goes by its index in the batch.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum BatchNews {
    Lines(usize, Lines),
    Output(usize, Vec<u8>),
    Over { retires: bool },
}

/// From the task to the keeper.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Request {
    IsLockHeld,
    ReleaseLock,
    /// A run of a batch has printed, and is about to end.
    TakeOutput,
    /// The answer comes with the next batch, or when the child is to retire.
    Idle,
    /// The child takes no further run. It gets no answer.
    Retires,
    /// The task is about to exit. It gets no answer.
    Ended(Outcome),
}

/// From the keeper to the task: the lock's token, if it holds one. The first lets the task begin.
pub(super) type Answer = Option<i64>;

/// What the task forks or spawns does not get it.
pub(super) struct ToKeeper(pub RefCell<Channel<Request, Answer>>);

impl ToKeeper {
    pub fn ask(&self, request: &Request) -> Answer {
        let mut channel = self.0.borrow_mut();
        channel.send(request).ok().and_then(|()| channel.wait())?
    }

    pub fn tell(&self, request: &Request) {
        let _ = self.0.borrow_mut().send(request);
    }

    pub fn with_descriptor<T>(&self, step: impl FnOnce(BorrowedFd) -> T) -> Option<T> {
        self.0.borrow().descriptor().map(step)
    }
}
