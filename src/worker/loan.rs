//! A claim that a reused child works through. The child begins its runs without asking, and the
//! worker takes each to the desk afterwards, in their order. Times are on the boot clock.

use std::sync::Arc;

use super::desk::{Desk, Underway};
use super::forked::pass_on;
use super::run_input;
use super::run_object::Packed;
use super::run_watch::RunWatch;
use super::shared::Shared;
use super::tenure::{Recall, Tenure};
use crate::job::{Finished, Lines, ReusedChild};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::schedule::Batch;
use crate::store::time::micros;
use crate::store::{Attempt, Micros};

pub struct Loan {
    pub tenure: Arc<Tenure>,
    /// When to hand back what has not begun, unless that is done.
    pub recall_at: Option<Nanos>,
    /// How many runs have been taken to the desk, and how long they took.
    pub runs: usize,
    pub took: Nanos,
    /// From the boot clock to the store's.
    offset: Micros,
    /// Whether the observer has heard that the next run has started.
    is_announced: bool,
}

impl Loan {
    /// `None` if there is nothing left to run.
    pub fn begin(shared: &Shared, desk: &Desk, tenure: Arc<Tenure>, child: &mut ReusedChild) -> Option<Self> {
        let (offset, leash) = (desk.claims.now(&shared.access) - micros(Clock::Boot.now()), tenure.safe_until());
        let is_lent = tenure.lend(|batch| {
            let claimed = Some(batch.upcoming().count()).filter(|&count| count > 0)?;
            let pack = |((attempt, payload), schedule)| run_input::pack(&attempt, tenure.token, schedule, payload);
            let inputs = batch.upcoming().zip(batch.upcoming_schedules()).map(pack);
            let (leash, shutter) = child.begin(inputs, leash);
            let (own, presence) = (leash.clone(), desk.presence.clone());
            // Only the last run to begin can last, so that is the one to watch.
            let recall: Recall = Box::new(move |batch| {
                let (begun, started_at) = shutter.close();
                batch.hand_back_last(claimed - begun.min(claimed));
                Some(RunWatch::new(own, batch.upcoming().last()?.0, micros(started_at) + offset, presence))
            });
            Some((leash, recall))
        });
        let recall_at = tenure.hand_back_at;
        if !is_lent || recall_at.is_none() {
            desk.hand_back(&tenure);
        }
        is_lent.then_some(Self { tenure, recall_at, runs: 0, took: Nanos::ZERO, offset, is_announced: false })
    }

    /// No further run begins.
    pub fn recall(&mut self) {
        self.recall_at = None;
        self.tenure.hand_back();
    }

    /// Whether its last run has called `complete()`, and the store has yet to say what came of that.
    pub fn awaits_seal(&self) -> bool {
        self.tenure.with_batch(|batch| batch.is_running()) && !self.tenure.is_closed()
    }

    /// Ends the batch's next attempt. One that has been left to lapse is no longer ours to end.
    pub fn record(&mut self, shared: &Shared, desk: &Desk, Finished { started_at, lines, outcome }: Finished) {
        self.runs += 1;
        let Some((attempt, packed)) = self.tenure.with_batch(begin) else { return };
        let Some(outcome) = outcome else {
            self.is_announced = false;
            return desk.fail_damaged(&shared.access, &self.tenure, attempt);
        };
        self.announce(shared, desk, &attempt, lines);
        (self.took, self.is_announced) = (self.took + outcome.duration, false);
        let (tenure, started_at) = (self.tenure.clone(), micros(started_at) + self.offset);
        desk.end_unshown(&shared.access, Underway { tenure, attempt, shown: Err(packed), started_at }, outcome);
    }

    /// For the run that is under way.
    pub fn pass_on(&mut self, shared: &Shared, desk: &Desk, lines: Lines) {
        if let Some(attempt) = self.tenure.with_batch(|batch| Some(batch.upcoming().next()?.0)) {
            self.announce(shared, desk, &attempt, lines);
        }
    }

    fn announce(&mut self, shared: &Shared, desk: &Desk, attempt: &Attempt, lines: Lines) {
        if !std::mem::replace(&mut self.is_announced, true) {
            shared.scheduler.observer().inspect(|observer| observer.started(&desk.task, attempt));
        }
        pass_on(shared, &desk.task, attempt, lines);
    }

    /// The child is through with it, so whatever is left goes back.
    pub fn end(mut self, desk: &Desk) {
        self.recall();
        if !self.tenure.is_closed() {
            desk.step(&self.tenure, Batch::withdraw);
        }
    }
}

/// `None` also while an attempt has not ended.
pub fn begin(batch: &mut Batch) -> Option<(Attempt, Packed)> {
    let (attempt, payload) = (!batch.is_running()).then(|| batch.begin())??;
    Some((attempt, Packed { payload, schedule: batch.schedule().map(String::from) }))
}
