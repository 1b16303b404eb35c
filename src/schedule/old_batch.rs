//! The rules for ordinary entries: what becomes of each entry of a claim.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::policy::Policy;
use crate::store::time::Micros;
use crate::store::{Attempt, Claim, Ending, Entry, Fate, Settlement, Status};

/// The entries of one claim, which are run in turn. A forked run has a batch of one.
pub struct Batch {
    claim: Claim,
    policy: Arc<Policy>,
    unbegun: VecDeque<Entry>,
    running: Option<Entry>,
    unsettled: Settlement,
}

impl Batch {
    pub fn new(mut claim: Claim, policy: Arc<Policy>) -> Self {
        let unbegun = mem::take(&mut claim.entries).into();
        Self { unsettled: claim.settlement(), claim, policy, unbegun, running: None }
    }

    /// The next attempt, and its payload.
    pub fn begin(&mut self) -> Option<(Attempt, Vec<u8>)> {
        debug_assert!(self.running.is_none());
        let entry = self.running.insert(self.unbegun.pop_front()?);
        Some((attempt_at(entry), mem::take(&mut entry.payload)))
    }

    /// Takes back a [`Self::begin`] whose handler was never called, and all that would follow.
    pub fn withdraw(&mut self) {
        self.unbegun.extend(self.running.take());
        self.hand_back();
    }

    pub fn end(&mut self, ending: Ending, now: Micros) {
        let Some(entry) = self.running.take() else { return };
        let attempt = attempt_at(&entry);
        let fate = match self.policy.retry_at(&attempt, &ending, now) {
            Some(time) => Fate::Wait { time, failures: attempt.number, alone: entry.alone },
            None if ending.status == Status::Completed => Fate::Remove,
            None => Fate::Fail,
        };
        self.unsettled.fates.push((entry.id, fate));
        if fate == Fate::Remove && !self.policy.records_success {
            self.unsettled.count(&ending);
        } else {
            self.unsettled.record(attempt, ending);
        }
    }

    /// Ends an attempt that no retry could help.
    pub fn give_up(&mut self, ending: Ending) {
        let Some(entry) = self.running.take() else { return };
        self.unsettled.record(attempt_at(&entry), ending);
        self.unsettled.fates.push((entry.id, Fate::Fail));
    }

    /// Those that have not begun go back as they were.
    pub fn hand_back(&mut self) {
        let unchanged =
            |entry: Entry| (entry.id, Fate::Wait { time: entry.time, failures: entry.failures, alone: entry.alone });
        self.unsettled.fates.extend(self.unbegun.drain(..).map(unchanged));
    }

    /// The worker is gone. Of several entries any may have been the cause, so none is blamed, and
    /// each is claimed alone from now on.
    pub fn lose(&mut self, now: Micros) {
        if self.claim.is_batch {
            self.unbegun.extend(self.running.take());
            self.unbegun.iter_mut().for_each(|entry| entry.alone = true);
            self.hand_back();
        } else {
            self.running = self.running.take().or_else(|| self.unbegun.pop_front());
            self.end(self.claim.lost(now), now);
        }
    }

    /// Whether each entry has its fate.
    pub fn is_over(&self) -> bool {
        self.running.is_none() && self.unbegun.is_empty()
    }

    /// What the store has not been given yet.
    pub fn take_settlement(&mut self) -> Option<Settlement> {
        (!self.unsettled.fates.is_empty()).then(|| self.unsettled.take())
    }
}

fn attempt_at(entry: &Entry) -> Attempt {
    Attempt { id: entry.id.clone(), due: entry.due, number: entry.failures.saturating_add(1) }
}
