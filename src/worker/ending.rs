//! An outcome as a store keeps it.

use crate::job::{self, Outcome};
use crate::store::time::micros;
use crate::store::{Ending, Micros, Status};

/// History keeps so much of the start of a trace.
const KEPT_TRACE: usize = 16 << 10;

pub fn status_of(outcome: &Outcome) -> Status {
    match outcome.status {
        job::Status::Completed => Status::Completed,
        job::Status::Skipped => Status::Skipped,
        job::Status::Failed => Status::Failed,
        job::Status::TimedOut => Status::TimedOut,
    }
}

/// What history keeps of an outcome. `started_at` is on the store's clock.
pub fn ending(outcome: &Outcome, host: &str, started_at: Micros) -> Ending {
    let status = status_of(outcome);
    let reason = (status != Status::Completed).then(|| outcome.reason.clone());
    let (duration, output) = (micros(outcome.duration), outcome.output.clone());
    let trace = outcome.trace.as_ref().map(|trace| trace[..trace.len().min(KEPT_TRACE)].into());
    Ending { host: host.into(), started_at, duration, status, reason, output, trace }
}
