//! The series of a cron task, and what is stored for it besides its schedule and its progress.

use serde::{Deserialize, Serialize};

use super::calendar::Period;
use super::encoding::{decode, encode};
use super::policy::Policy;
use super::progress::{EXTRA, Pending, Progress};
use super::series::Series;
use crate::store::{CronState, Micros};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    /// Random, and the same for all workers: it chooses the jitter, and the value of each `~`.
    pub seed: u64,
    /// The task's `since` when this was written. An earlier release changes that and leaves this alone.
    pub since: Micros,
    /// Earlier schedules that may still owe occurrences.
    pub former: Vec<Period>,
    /// As [`Series::doubted_until`].
    pub doubted_until: Option<Micros>,
}

impl Terms {
    /// `None` if only earlier releases have defined the task.
    pub fn of(state: &CronState) -> Option<Self> {
        decode(&state.terms)
    }

    pub fn pack(&self) -> Vec<u8> {
        encode(self)
    }

    /// Whether an earlier release has given the task its schedule.
    pub fn are_stale(state: &CronState) -> bool {
        Self::of(state).is_none_or(|terms| terms.since != state.since)
    }
}

impl Series {
    /// After damage to the progress, nothing before `now` may run again.
    pub(super) fn of_cron_task(state: &CronState, policy: &Policy, now: Micros) -> Self {
        let terms = Terms::of(state).unwrap_or_default();
        let stored =
            if state.progress.is_empty() { Some(Progress::default()) } else { Progress::unpack(&state.progress) };
        let progress = stored.unwrap_or(Progress { cursor: now, ..Progress::default() });
        let mut periods = if terms.since == state.since { terms.former } else { Vec::new() };
        periods.push(Period::open_ended(state.schedule.clone(), state.since));
        let delay = Micros((terms.seed % (policy.jitter.0.cast_unsigned() + 1)).cast_signed());
        Self { periods, catch_up: policy.catch_up, delay, doubted_until: terms.doubted_until, progress }
    }

    pub(super) fn take_trigger(&mut self, state: &CronState) {
        self.progress.pending[EXTRA] = state.triggered.map(Pending::first).or(self.progress.pending[EXTRA]);
    }
}
