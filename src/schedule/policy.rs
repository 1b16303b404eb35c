//! What a task's definition asks of the rules.

use serde::{Deserialize, Serialize};

use crate::store::time::{Micros, SECOND};
use crate::store::{Attempt, Pace};

/// Which occurrences run, of those that passed while no worker took them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum CatchUp {
    None,
    #[default]
    Latest,
    All,
}

/// Whether an attempt that has failed is followed by another, if the policy has one left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Whether those are followed by any number of retries with no delay, for a caller that counts them itself.
    pub has_endless_attempts: bool,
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
        let listed = self.retry_delays.get(attempt.number as usize - 1).copied();
        let by_policy = listed.or(self.has_endless_attempts.then_some(Micros::ZERO))?;
        match retry {
            Retry::ByPolicy => Some(by_policy),
            Retry::After(delay) => Some(delay),
            Retry::Never => None,
        }
    }
}
