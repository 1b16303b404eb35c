//! What a task's definition asks of the rules.

use serde::{Deserialize, Serialize};

use crate::store::Pace;
use crate::store::time::{Micros, SECOND};
use crate::store::{Attempt, Claim, Ending, Origin, Record, Settlement, Status};

/// Which occurrences run, of those that passed while no worker took them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum CatchUp {
    None,
    #[default]
    Latest,
    All,
}

/// Whether an attempt that has failed is followed by another, if the policy has one left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retry {
    ByPolicy,
    After(Micros),
    Never,
}

/// How far claims may run ahead of their pace, so that a fast task can still have batches.
pub(super) const PACE_SLACK: Micros = Micros(100_000);

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub retry_delays: Vec<Micros>,
    pub catch_up: CatchUp,
    /// If not, a run that ends well and prints nothing is only counted.
    pub records_success: bool,
    /// A cron task's starts are put off by up to so much.
    pub jitter: Micros,
    /// Across all workers. Under a lease one entry runs at a time, so this is a number of leases.
    pub max_running: Option<usize>,
    /// Across all workers.
    pub per_second: Option<f64>,
}

impl Policy {
    pub fn pace(&self) -> Option<Pace> {
        let interval = |per_second: f64| Micros((SECOND.0 as f64 / per_second).ceil() as i64);
        self.per_second.map(|per_second| Pace { interval: interval(per_second), slack: PACE_SLACK })
    }

    /// From the failure of this attempt until the next, if there is one.
    pub(super) fn retry_delay(&self, attempt: &Attempt, retry: Retry) -> Option<Micros> {
        let by_policy = *self.retry_delays.get(attempt.number as usize - 1)?;
        match retry {
            Retry::ByPolicy => Some(by_policy),
            Retry::After(delay) => Some(delay),
            Retry::Never => None,
        }
    }

    // SCAFFOLD: the rest of this file goes with old_batch.rs and cron.rs.
    /// When the attempt after this one comes, if this one failed and there is another.
    pub(super) fn retry_at(&self, attempt: &Attempt, ending: &Ending, now: Micros) -> Option<Micros> {
        let delay = self.retry_delays.get(attempt.number as usize - 1).filter(|_| ending.status.is_failure())?;
        Some(now.saturating_add(*delay))
    }
}

impl Claim {
    /// The first settlement. For a lease that has lapsed, it outranks all that its worker sent.
    pub(super) fn settlement(&self) -> Settlement {
        let step = if self.origin == Origin::Lapsed { u32::MAX } else { 1 };
        Settlement { lease: self.lease.clone(), step, ..Settlement::default() }
    }

    /// The ending of a run whose worker is gone.
    pub(super) fn lost(&self, now: Micros) -> Ending {
        Ending {
            host: self.host.clone(),
            started_at: self.since,
            duration: now.saturating_sub(self.since).max(Micros::ZERO),
            status: Status::Failed,
            reason: Some("The worker was lost".into()),
            output: None,
        }
    }
}

impl Settlement {
    pub(super) fn count(&mut self, ending: &Ending) {
        self.totals[ending.status as usize] += 1;
        if ending.status == Status::Completed {
            self.last_success = Some(ending.ended_at());
        }
    }

    pub(super) fn record(&mut self, attempt: Attempt, ending: Ending) {
        self.count(&ending);
        self.records.push(Record { attempt, ending });
    }

    /// Hands over what it has gathered, and starts on the next step.
    pub(super) fn take(&mut self) -> Self {
        let next = Self { lease: self.lease.clone(), step: self.step.saturating_add(1), ..Self::default() };
        std::mem::replace(self, next)
    }
}
