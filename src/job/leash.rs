//! What any thread of a worker can do with a run. None of it waits: a keeper that is gone or stopped
//! must not hold up its script.

use std::sync::Weak;

use super::board::Board;
use super::messages::Order;
use super::tray::Tray;
use crate::os::Nanos;
use crate::os::socket::Socket;

/// Keeps a run alive. See [`Plan::leash`](super::Plan::leash). It does nothing once its run is dropped.
#[derive(Clone)]
pub struct Leash {
    pub(super) socket: Weak<Socket>,
    pub(super) board: Weak<Board>,
    /// For a reused child, which may have gone on to another by the time that an order comes.
    pub(super) batch: u32,
    pub(super) tray: Weak<Tray>,
}

impl Leash {
    /// The run may go on until then, on the boot clock.
    pub fn extend(&self, until: Nanos) {
        self.order(Order::ExtendLeash(until));
    }

    /// The lease is lost, so the run is killed at once.
    pub fn cut(&self) {
        self.order(Order::CutLeash);
    }

    /// Ends the run as its timeout would. It fails, as [killed on request](super::Remark::KilledOnRequest).
    pub fn abort(&self) {
        self.order(Order::Abort);
    }

    /// Whether the run has ended, or each of the batch, though its script may not have heard of that.
    pub fn has_ended(&self) -> bool {
        let is_through = self
            .tray
            .upgrade()
            .map(|tray| tray.cursor())
            .is_some_and(|cursor| cursor.batch != self.batch || cursor.ended() == usize::from(cursor.limit));
        is_through || self.socket.upgrade().is_none_or(|socket| socket.has_hung_up())
    }

    /// The task's, once it has been forked.
    pub fn pid(&self) -> Option<u32> {
        self.board.upgrade()?.pid()
    }

    /// The last 32 KiB that the run has printed, and their version. `None` while that is `known`,
    /// which is 0 at first.
    pub fn output_since(&self, known: u64) -> Option<(u64, Vec<u8>)> {
        self.board.upgrade()?.output_since(known)
    }

    pub(super) fn order(&self, order: Order) {
        let _ = self.socket.upgrade().map(|socket| socket.send(&borsh::to_vec(&(self.batch, order))?, false));
    }
}
