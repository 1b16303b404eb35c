//! One entry of a claim: what it runs for, and what each end of that makes of it.

use std::mem;

use super::calendar::{Calendars, Ruled, Trouble};
use super::ledger::Ledger;
use super::policy::{CatchUp, Policy};
use super::progress::Pending;
use super::repeating::{Edits, Rule};
use super::series::{Dropped, Series};
use crate::store::{Advance, Attempt, Claim, Entry, Fate, Micros, Origin, Settlement, Timing};

pub(super) struct Member {
    pub entry: Entry,
    /// `None` for a single entry, and until it is planned.
    pub plan: Option<Box<Plan>>,
}

#[derive(Clone)]
pub(super) struct Plan {
    pub series: Series,
    /// Those that have yet to be recorded.
    pub dropped: Dropped,
    /// Of a repeating entry's rule. `None` for a cron task.
    edits: Option<Edits>,
}

/// What follows an attempt.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    Done,
    RetryAt(Micros),
    NoAttemptLeft,
}

impl Member {
    pub fn repeats(&self, claim: &Claim) -> bool {
        self.entry.series.is_some() || claim.cron.is_some() && self.entry.id.given().is_none()
    }

    /// False if its rule can't be read.
    pub fn plan<C: Calendars>(&mut self, claim: &Claim, policy: &Policy, calendars: &C) -> Ruled<bool, C> {
        let planned = match (&self.entry.series, &claim.cron) {
            (Some(stored), _) => Rule::read(stored, calendars).and_then(|known| {
                known.map(|(rule, series)| Plan::new(series, Some(rule.edits)).choose(claim, calendars)).transpose()
            }),
            (None, Some(state)) => {
                let mut plan = Plan::new(Series::of_cron_task(state, policy, claim.since), None);
                // What a cron task had begun was stored before it began.
                if claim.origin != Origin::Lapsed {
                    plan.series.take_trigger(state);
                    plan = plan.choose(claim, calendars)?;
                }
                Ok(Some(plan))
            }
            (None, None) => return Ok(true),
        };
        self.plan = match planned {
            Err(Trouble::Unreadable(_)) => None,
            planned => planned?.map(Box::new),
        };
        Ok(self.plan.is_some())
    }

    /// `None` if it repeats, and nothing of it is due.
    pub fn attempt(&self) -> Option<Attempt> {
        let (due, failures) = match &self.plan {
            Some(plan) => plan.series.running().map(|pending| (pending.due, pending.failures))?,
            None => (self.entry.due, self.entry.failures),
        };
        Some(Attempt { id: self.entry.id.clone(), due, number: failures.saturating_add(1) })
    }

    pub fn schedule(&self) -> Option<&str> {
        Some(&self.plan.as_ref().filter(|plan| !plan.is_cron_task())?.series.periods.last()?.schedule)
    }

    /// When its attempt could have begun.
    pub fn time(&self) -> Micros {
        self.plan.as_ref().and_then(|plan| plan.series.running()).map_or(self.entry.time, |pending| pending.time)
    }

    /// A repeating entry ends its attempt as a single one would, and so stores no progress.
    pub fn drop_series(&mut self) {
        if let Some(plan) = self.plan.take_if(|plan| !plan.is_cron_task())
            && let Some(Pending { due, failures, .. }) = plan.series.running()
        {
            (self.entry.due, self.entry.failures) = (due, failures);
        }
    }

    /// It goes back as it was claimed.
    pub fn put_back(self, settlement: &mut Settlement) {
        let Entry { id, time, failures, alone, .. } = self.entry;
        settlement.fates.push((id, Fate::Wait { time, failures, alone }));
    }

    /// It goes back with what its plan has decided. A run that this chose is left to the next claim.
    pub fn put_off(mut self, ledger: &mut Ledger) {
        let Some(mut plan) = self.plan.take() else { return self.put_back(&mut ledger.settlement) };
        ledger.record_dropped(&self.entry.id, mem::take(&mut plan.dropped));
        plan.series.progress.running = None;
        plan.wait(self.entry, &mut ledger.settlement);
    }

    pub fn end(self, attempt: &Attempt, sequel: Sequel, now: Micros, ledger: &mut Ledger) {
        let Self { entry, mut plan } = self;
        plan.iter_mut().for_each(|plan| ledger.record_dropped(&entry.id, mem::take(&mut plan.dropped)));
        let settlement = &mut ledger.settlement;
        let Some(mut plan) = plan else {
            let fate = match sequel {
                Sequel::Done => Fate::Remove,
                Sequel::RetryAt(time) => Fate::Wait { time, failures: attempt.number, alone: entry.alone },
                Sequel::NoAttemptLeft => Fate::Fail,
            };
            return settlement.fates.push((entry.id, fate));
        };
        let again = |time, failures| Some(Pending { due: attempt.due, time, failures });
        match sequel {
            Sequel::RetryAt(time) => plan.series.end(again(time, attempt.number)),
            // It stays owed, with all its attempts, for whoever revives the entry.
            Sequel::NoAttemptLeft if plan.edits.is_some() && plan.series.catch_up == CatchUp::All => {
                plan.series.end(again(now, 0));
                plan.store(&entry, attempt.due, settlement);
                return settlement.fates.push((entry.id, Fate::Fail));
            }
            Sequel::Done | Sequel::NoAttemptLeft => plan.series.end(None),
        }
        plan.wait(entry, settlement);
    }
}

impl Plan {
    fn new(series: Series, edits: Option<Edits>) -> Self {
        Self { series, dropped: Dropped::default(), edits }
    }

    fn choose<C: Calendars>(mut self, claim: &Claim, calendars: &C) -> Ruled<Self, C> {
        self.dropped = self.series.choose(claim.since, claim.pause.as_ref(), calendars)?;
        Ok(self)
    }

    pub fn is_cron_task(&self) -> bool {
        self.edits.is_none()
    }

    pub fn store(&self, entry: &Entry, due: Micros, settlement: &mut Settlement) {
        let progress = self.series.progress;
        match self.edits {
            Some(edits) => {
                settlement.advances.push(Advance { id: entry.id.clone(), due, progress: edits.pack(progress) })
            }
            None => settlement.progress = Some(progress.pack()),
        }
    }

    fn wait(&self, entry: Entry, settlement: &mut Settlement) {
        let timing = self.series.timing();
        self.store(&entry, timing.map_or(entry.due, |timing| timing.due), settlement);
        // One that has lost its batch is kept out of batches only until that occurrence is over.
        let is_alone = |due| self.is_cron_task() || entry.alone && due == entry.due;
        let wait = |Timing { time, due, failures }| Fate::Wait { time, failures, alone: is_alone(due) };
        let fate = timing.map_or(Fate::Remove, wait);
        settlement.fates.push((entry.id, fate));
    }
}
