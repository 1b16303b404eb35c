//! Marks an operation that has called into PHP and not yet ended.
//!
//! Such a call may never return, so a mark counts only in the [`era`] in which it was made. And a
//! call may return late, from a fiber that was parked while someone else took over. So after each
//! call the owner checks that its [`Ticket`] still holds.

use std::cell::Cell;

use super::engine;
use crate::os::fork;

/// A number that changes when the calls under way may have been abandoned: at a fatal error, which
/// jumps over them to the shutdown functions, and in a forked child.
#[inline]
pub fn era() -> u32 {
    fork::generation() << 1 | u32::from(engine::has_bailed_out())
}

#[derive(Clone, Copy, PartialEq)]
pub struct Ticket(u64);

#[derive(Default)]
pub struct Busy {
    /// Odd while marked.
    changes: Cell<u64>,
    era: Cell<u32>,
}

impl Busy {
    pub const fn new() -> Self {
        Self { changes: Cell::new(0), era: Cell::new(0) }
    }

    #[inline]
    pub fn is_busy(&self, era: u32) -> bool {
        self.changes.get() & 1 == 1 && self.era.get() == era
    }

    /// Makes the mark, unless it is busy. Any earlier ticket stops being valid.
    #[inline]
    pub fn enter(&self, era: u32) -> Option<Ticket> {
        if self.is_busy(era) {
            return None;
        }
        self.changes.set((self.changes.get() + 1) | 1);
        self.era.set(era);
        Some(Ticket(self.changes.get()))
    }

    #[inline]
    pub fn holds(&self, ticket: Ticket) -> bool {
        self.changes.get() == ticket.0
    }

    #[inline]
    pub fn leave(&self, ticket: Ticket) {
        if self.holds(ticket) {
            self.clear();
        }
    }

    /// Removes the mark, whoever made it.
    #[inline]
    pub fn clear(&self) {
        self.changes.set((self.changes.get() + 1) & !1);
    }
}
