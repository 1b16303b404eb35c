//! The rules for a cron task: catching up, skipping, triggers and retries.
//!
//! Its one entry only says when to look at it. What runs is decided here, and is stored before it
//! begins, so that an occurrence starts once even if its worker dies.

use std::collections::VecDeque;
use std::sync::Arc;

use super::calendar::Calendar;
use super::policy::{CatchUp, Policy};
use super::progress::{EXTRA as TRIGGER, OCCURRENCE, Pending, Progress};
use crate::store::time::Micros;
use crate::store::{Attempt, Claim, CronState, Ending, Fate, Id, KEPT_RECORDS, Record, Settlement, Status};

/// Under [`CatchUp::None`], an occurrence that is this late does not run.
const TOO_LATE: Micros = Micros::from_seconds(60);

/// One claim of a cron task's entry.
#[derive(Clone)]
pub struct CronClaim {
    claim: Claim,
    policy: Arc<Policy>,
    progress: Progress,
    unsettled: Settlement,
}

impl CronClaim {
    pub fn new(claim: Claim, state: &CronState, policy: Arc<Policy>) -> Self {
        let stored =
            if state.progress.is_empty() { Some(Progress::default()) } else { Progress::unpack(&state.progress) };
        // After damage, nothing from the past may run again.
        let mut progress = stored.unwrap_or(Progress { cursor: claim.since, ..Progress::default() });
        progress.cursor = progress.cursor.max(state.since);
        Self { unsettled: claim.settlement(), claim, policy, progress }
    }

    /// Chooses what runs now, if anything. It may begin once the store has taken the settlement.
    pub fn begin<C: Calendar>(&mut self, state: &CronState, calendar: &C) -> Result<Option<Attempt>, C::Error> {
        let now = self.claim.since;
        let mut progress = self.progress;
        if let Some(time) = state.triggered {
            progress.pending[TRIGGER] = Some(Pending::first(time));
        }
        take_up_occurrence(&mut progress, self.policy.catch_up, calendar, now)?;
        progress.next = calendar.next(progress.cursor)?;

        let time_of = |place: usize| progress.pending[place].map(|pending| pending.time).filter(|&time| time <= now);
        progress.running = match (time_of(OCCURRENCE), time_of(TRIGGER)) {
            // There may always be another occurrence to catch up with.
            (Some(occurrence), Some(trigger)) if self.policy.catch_up == CatchUp::All && trigger < occurrence => {
                Some(TRIGGER)
            }
            (Some(_), _) => Some(OCCURRENCE),
            (None, trigger) => trigger.map(|_| TRIGGER),
        };
        self.progress = progress;
        self.unsettled.takes_trigger = state.triggered.is_some();
        Ok(self.attempt())
    }

    /// When an occurrence comes that has to be skipped, should the run last so long.
    pub fn next_skip(&self) -> Option<Micros> {
        self.progress.next.filter(|_| self.policy.catch_up != CatchUp::All)
    }

    /// The run has lasted until `now`. Gives the last of the occurrences that this skips.
    pub fn skip<C: Calendar>(&mut self, state: &CronState, calendar: &C, now: Micros) -> Result<Vec<Record>, C::Error> {
        let (mut cursor, mut count) = (self.progress.cursor.max(state.since), 0);
        let mut skipped = VecDeque::new();
        let mut next = calendar.next(cursor)?;
        while let Some(due) = next.filter(|&due| due <= now && self.policy.catch_up != CatchUp::All) {
            if skipped.len() == KEPT_RECORDS {
                skipped.pop_front();
            }
            skipped.push_back(self.skipped(due));
            (cursor, count, next) = (due, count + 1, calendar.next(due)?);
        }
        (self.progress.cursor, self.progress.next) = (cursor, next);
        self.unsettled.totals[Status::Skipped as usize] += count;
        self.unsettled.records.extend(skipped.iter().cloned());
        Ok(skipped.into())
    }

    pub fn end(&mut self, ending: Ending, now: Micros) {
        if let Some((place, attempt)) = self.progress.running.zip(self.attempt()) {
            let retry = |time| Pending { due: attempt.due, time, failures: attempt.number };
            self.progress.pending[place] = self.policy.retry_at(&attempt, &ending, now).map(retry);
            self.unsettled.record(attempt, ending);
        }
        self.hand_back();
    }

    /// The worker is gone.
    pub fn lose(&mut self, now: Micros) {
        match self.progress.running {
            Some(_) => self.end(self.claim.lost(now), now),
            None => self.put_back(),
        }
    }

    /// Ends the claim after [`Self::begin`]. If that chose a run, it is left to the next claim.
    pub fn hand_back(&mut self) {
        self.progress.running = None;
        let Progress { next, pending, .. } = self.progress;
        let keeps_order = self.policy.catch_up == CatchUp::All && pending[OCCURRENCE].is_some();
        let times = pending.into_iter().flatten().map(|pending| pending.time).chain(next.filter(|_| !keeps_order));
        // To the store, a failure says that the time may not be that of an occurrence.
        let failures = u32::from(pending.iter().any(Option::is_some));
        let fate = times.min().map_or(Fate::Remove, |time| Fate::Wait { time, failures, alone: true });
        self.unsettled.fates.push((Id::cron(), fate));
    }

    /// Ends a claim that has decided nothing.
    fn put_back(&mut self) {
        self.unsettled.fates.push((Id::cron(), Fate::Wait { time: self.claim.since, failures: 1, alone: true }));
    }

    pub fn take_settlement(&mut self) -> Settlement {
        self.unsettled.progress = Some(self.progress.pack());
        self.unsettled.take()
    }

    fn attempt(&self) -> Option<Attempt> {
        let pending = self.progress.pending[self.progress.running?]?;
        Some(Attempt { id: Id::cron(), due: pending.due, number: pending.failures.saturating_add(1) })
    }

    fn skipped(&self, due: Micros) -> Record {
        let ending = Ending {
            host: self.claim.host.clone(),
            started_at: due,
            duration: Micros::ZERO,
            status: Status::Skipped,
            reason: Some("The previous run is still going".into()),
            output: None,
        };
        Record { attempt: Attempt { id: Id::cron(), due, number: 1 }, ending }
    }
}

fn take_up_occurrence<C: Calendar>(
    progress: &mut Progress,
    catch_up: CatchUp,
    calendar: &C,
    now: Micros,
) -> Result<(), C::Error> {
    let occurrence = match catch_up {
        CatchUp::All if progress.pending[OCCURRENCE].is_some() => None,
        CatchUp::All => calendar.next(progress.cursor)?.filter(|&due| due <= now),
        CatchUp::Latest | CatchUp::None => calendar.previous(now)?.filter(|&due| due > progress.cursor),
    };
    let Some(due) = occurrence else { return Ok(()) };
    progress.cursor = due;
    if catch_up == CatchUp::None && now - due >= TOO_LATE {
        return Ok(());
    }
    progress.pending[OCCURRENCE] = Some(Pending::first(due));
    if catch_up != CatchUp::All {
        progress.pending[TRIGGER].take_if(|trigger| trigger.failures > 0);
    }
    Ok(())
}
