//! What the processes of a run tell one another.

use borsh::{BorshDeserialize, BorshSerialize};

use super::channel::Channel;
use super::lines::Lines;
use super::outcome::Outcome;
use crate::timer::Nanos;

pub(super) type ToScript = Channel<News, Order>;
pub(super) type ToTask = Channel<Answer, Request>;

/// From the script to the keeper.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Order {
    /// Send this signal to the task's process group.
    Signal(i32),
    ExtendLeash(Nanos),
    CutLeash,
    /// End the run as its timeout would.
    Abort,
    Kill,
}

/// From the keeper to the script.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum News {
    /// The run no longer has the script's sockets.
    Disconnected,
    Lines(Lines),
    Ended(Outcome),
}

/// From the task to the keeper.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Request {
    IsLockHeld,
    ReleaseLock,
    /// The task is about to exit. It gets no answer.
    Ended(Outcome),
}

/// From the keeper to the task: the lock's token, if it holds one. The first lets the task begin.
pub(super) type Answer = Option<i64>;
