//! One reused child in its task's executor, from its fork until it has gone. Times are on the boot clock.

use std::sync::Arc;

use super::desk::Desk;
use super::loan::Loan;
use super::shared::Shared;
use super::tenure::{BATCH_TIME, Tenure};
use crate::job::ReusedChild;
use crate::os::Nanos;
use crate::os::clock::Clock;

/// A child ends after so long without work.
const LONGEST_IDLE: Nanos = Nanos::from_seconds(60);

pub struct Seat {
    pub child: ReusedChild,
    pub loan: Option<Loan>,
    pub runs_left: usize,
    pub idle_since: Nanos,
    /// The child may have done something that has not been taken in.
    has_news: bool,
    /// A slow batch has just been recalled.
    was_recalled: bool,
}

/// What a seat has done in one step.
pub enum Progress {
    /// It has taken a run to the desk.
    Recorded,
    /// So many runs have taken so long.
    Measured(usize, Nanos),
    None,
}

impl Seat {
    pub fn new(child: ReusedChild, runs_left: usize) -> Self {
        Self { child, loan: None, runs_left, idle_since: Clock::Boot.now(), has_news: false, was_recalled: false }
    }

    pub fn is_free(&self) -> bool {
        self.loan.is_none() && self.child.is_ready()
    }

    pub fn is_vacant(&self) -> bool {
        self.loan.is_none() && self.child.is_gone()
    }

    pub fn lend(&mut self, shared: &Shared, desk: &Desk, tenure: Arc<Tenure>) {
        self.loan = Loan::begin(shared, desk, tenure, &mut self.child);
        // The observer is to hear of the start, and a child that has gone already has sent no signal.
        self.has_news = self.child.poll() || shared.scheduler.observer().is_some();
    }

    pub fn poll(&mut self) -> bool {
        let has_news = self.child.poll();
        self.has_news |= has_news;
        has_news
    }

    pub fn due(&self, is_stopping: bool) -> Option<Nanos> {
        let when_told = |time| if is_stopping { Nanos::ZERO } else { time };
        match &self.loan {
            Some(loan) if self.has_news && !loan.awaits_seal() => Some(Nanos::ZERO),
            Some(loan) => loan.recall_at.map(when_told),
            None if self.has_news => Some(Nanos::ZERO),
            None => self.is_free().then(|| when_told(self.idle_since + LONGEST_IDLE)),
        }
    }

    /// Does what is due by the clock, or for a stop.
    pub fn keep_time(&mut self, is_stopping: bool) {
        let now = Clock::Boot.now();
        match &mut self.loan {
            Some(loan) if loan.recall_at.is_some_and(|time| is_stopping || now >= time) => {
                loan.recall();
                (self.has_news, self.was_recalled) = (true, true);
            }
            Some(loan) if self.runs_left == 0 && loan.awaits_seal() => self.child.retire(),
            None if is_stopping || self.runs_left == 0 || now >= self.idle_since + LONGEST_IDLE => self.child.retire(),
            _ => {}
        }
    }

    /// It runs no PHP, so the caller can report each run between two steps.
    pub fn step(&mut self, shared: &Shared, desk: &Desk) -> Progress {
        let Some(loan) = self.loan.as_mut().filter(|_| self.has_news) else {
            self.has_news = false;
            return Progress::None;
        };
        if loan.awaits_seal() {
            return Progress::None;
        }
        if let Some(finished) = self.child.take_finished() {
            self.runs_left = self.runs_left.saturating_sub(1);
            loan.record(shared, desk, finished);
            return Progress::Recorded;
        }
        let (runs, took, was_recalled) = (loan.runs, loan.took, std::mem::take(&mut self.was_recalled));
        self.has_news = false;
        if self.child.is_through() {
            self.loan.take().into_iter().for_each(|loan| loan.end(desk));
            self.idle_since = Clock::Boot.now();
            return Progress::Measured(runs, took);
        }
        self.child.take_lines().into_iter().for_each(|lines| loan.pass_on(shared, desk, lines));
        if loan.recall_at.is_none() {
            loan.tenure.post(|_| ());
        }
        if was_recalled { Progress::Measured(runs, BATCH_TIME) } else { Progress::None }
    }

    /// The transaction that the store waits for may be one that the child has left open.
    pub fn retire_if_sealing(&mut self) {
        if let Some(loan) = self.loan.as_mut().filter(|loan| loan.awaits_seal()) {
            loan.recall();
            self.runs_left = 0;
        }
    }
}
