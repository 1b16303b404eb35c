//! A round is one dispatch: each source runs what it had due when the round began.

use std::cell::{Cell, RefCell};

use super::clock::ScriptClock;
use crate::zend::{Busy, Callback, Result, Throw, Ticket, engine, era};

/// What is under way, and what lasts from one round to the next.
pub(super) struct Progress {
    round: Busy,
    /// The fiber in which the latest round began.
    fiber: Cell<usize>,
    pub looping: Busy,
    /// `Timer::stop()` was called inside the loop.
    pub stop: Cell<bool>,
    pub rounds: Cell<usize>,
    pub on_error: RefCell<Option<Callback>>,
}

impl Progress {
    pub const fn new() -> Self {
        Self {
            round: Busy::new(),
            fiber: Cell::new(0),
            looping: Busy::new(),
            stop: Cell::new(false),
            rounds: Cell::new(0),
            on_error: RefCell::new(None),
        }
    }

    /// `None` inside another round.
    pub fn begin_round<'a>(&'a self, clock: &'a ScriptClock) -> Option<Round<'a>> {
        let era = era();
        let ticket = self.round.enter(era)?;
        self.fiber.set(engine::current_fiber());
        self.rounds.set(self.rounds.get() + 1);
        Some(Round { progress: self, clock, ticket, era })
    }

    pub fn is_in_round(&self) -> bool {
        self.round.is_busy(era())
    }

    /// Whether a callback has suspended the round's fiber, and the caller is outside it.
    pub fn is_parked(&self) -> bool {
        self.is_in_round() && self.fiber.get() != engine::current_fiber()
    }

    pub fn is_looping(&self) -> bool {
        self.looping.is_busy(era())
    }

    /// Returns the PHP value that it held.
    pub fn reset(&self) -> impl Sized + use<> {
        self.round.clear();
        self.looping.clear();
        self.rounds.set(0);
        self.on_error.take()
    }
}

pub struct Round<'a> {
    progress: &'a Progress,
    pub clock: &'a ScriptClock,
    ticket: Ticket,
    era: u32,
}

impl Round<'_> {
    /// A source asks this before each callback. The last one may have stopped the loop, or forked.
    #[inline]
    pub fn goes_on(&self) -> bool {
        self.is_latest() && self.era == era() && !(self.progress.stop.get() && self.progress.is_looping())
    }

    /// False if this one was parked in a fiber, and another round has begun after a fatal error.
    #[inline]
    pub(super) fn is_latest(&self) -> bool {
        self.progress.round.holds(self.ticket)
    }

    /// Gives a callback's exception to the `onError()` handler, or else passes it on. The id is the
    /// timer's, or 0.
    #[cold]
    pub fn report(&self, throw: Throw, id: u64) -> Result<()> {
        let Some(handler) = self.progress.on_error.borrow().clone() else { return Err(throw) };
        handler.call(&[throw.catch()?.into(), (id as i64).into()])?;
        // Releasing the exception, or the handler, may have thrown.
        drop(handler);
        Throw::check()
    }

    pub(super) fn end(self) {
        self.progress.round.leave(self.ticket);
    }
}
