//! What a task's definition asks of the rules, and the steps that both sets of rules share.

use crate::store::time::Micros;
use crate::store::{Attempt, Claim, Ending, Origin, Record, Settlement, Status};

/// Which occurrences run, of those that passed while no worker took them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CatchUp {
    None,
    Latest,
    All,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub retry_delays: Vec<Micros>,
    pub catch_up: CatchUp,
    /// If not, a run that ends well is only counted.
    pub records_success: bool,
}

impl Policy {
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
