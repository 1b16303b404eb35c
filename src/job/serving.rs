//! A reused child's life: it takes the runs of each batch in turn.
//!
//! A run that does not end well leaves this loop as it would leave a script, and the cursor still
//! names it.

use std::os::fd::BorrowedFd;

use super::board::Board;
use super::deadline;
use super::messages::{Request, ToKeeper};
use super::plan::Serve;
use super::tray::{Marks, Tray};
use crate::os::clock::Clock;
use crate::os::{descendants, fork, process, streams};
use crate::zend::{Result, Throw, child};

/// A child retires once it has grown by so much, whatever PHP's limit.
const MOST_GROWTH: usize = 256 << 20;

pub(super) struct Serving<'a> {
    pub tray: &'a Tray,
    pub serve: Serve<'a>,
    pub keeper: &'a ToKeeper,
    pub board: &'a Board,
    /// The end of the output's pipe that the keeper reads.
    pub output: BorrowedFd<'a>,
}

/// What the child can do after a run.
enum Next {
    GoOn,
    Retire,
    /// The run lasts until the process ends.
    Leave,
}

/// The sizes at which it retires.
struct Ceiling {
    heap: usize,
    resident: usize,
}

impl Serving<'_> {
    /// The keeper has begun the first run, of which `enter` is a part.
    pub fn serve(&self, enter: impl FnOnce() -> Result<()>) -> Result<()> {
        // So a process that a run leaves behind is found among our own children.
        descendants::adopt_orphans();
        let (ceiling, generation) = (Ceiling::new(), fork::generation());
        enter()?;
        while let Some(first) = self.tray.cursor().running().filter(|_| generation == fork::generation()) {
            match self.serve_batch(first, &ceiling)? {
                Next::GoOn if process::resident_size() < ceiling.resident => _ = self.keeper.ask(&Request::Idle),
                Next::GoOn | Next::Retire => {
                    self.keeper.tell(&Request::Retires);
                    break;
                }
                Next::Leave => break,
            }
        }
        Ok(())
    }

    fn serve_batch(&self, mut run: usize, ceiling: &Ceiling) -> Result<Next> {
        loop {
            match self.attempt(run)? {
                Next::GoOn if child::heap_size() >= ceiling.heap => return Ok(Next::Retire),
                Next::GoOn => {}
                other => return Ok(other),
            }
            let Some(next) = self.tray.begin(Clock::Boot.now()) else { return Ok(Next::GoOn) };
            run = next;
        }
    }

    fn attempt(&self, run: usize) -> Result<Next> {
        let generation = fork::generation();
        let was_refused = !(self.serve)(&self.tray.input(run))?;
        Throw::check()?;
        child::end_output_buffers()?;
        if generation != fork::generation() {
            return Ok(Next::Leave);
        }
        deadline::clear();
        // What a process printed later would be taken for another run's.
        let has_left_processes = process::has_children();
        let Some(streams) = self.keeper.with_descriptor(|keeper| streams::look(self.output, keeper)).flatten() else {
            return Ok(Next::Leave);
        };
        // In this order: what has left the pipe, the keeper has owned up to before.
        let has_printed = streams.has_output || self.tray.has_output();
        if has_printed {
            self.keeper.ask(&Request::TakeOutput);
        }
        let marks = Marks { has_printed, called_complete: self.board.called_complete(), was_refused };
        if !self.tray.end(run, Clock::Boot.now(), marks) {
            return Ok(Next::Leave);
        }
        self.board.forget_complete();
        Ok(if has_left_processes || streams.have_changed { Next::Retire } else { Next::GoOn })
    }
}

impl Ceiling {
    /// Half of what PHP's limit leaves is for the run that crosses it.
    fn new() -> Self {
        let heap = child::heap_size();
        let growth = child::heap_limit().map_or(MOST_GROWTH, |limit| MOST_GROWTH.min(limit.saturating_sub(heap) / 2));
        Self { heap: heap + growth, resident: process::resident_size() + MOST_GROWTH }
    }
}
