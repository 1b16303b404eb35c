//! What becomes of a run that has called `complete()`: it ends well only by the application's commit.

use super::ending::ending;
use super::tenure::Tenure;
use crate::job::{Outcome, Status};
use crate::os::Nanos;
use crate::schedule::{Batch, Retry, RunNote};
use crate::store::time::MILLISECOND;
use crate::store::{Attempt, Id, Micros, Result, Seal, Store, Tending};

/// How long after its run a transaction may take to end, as that of a killed process does, and how
/// often the store is asked meanwhile.
pub const LONGEST_WAIT: Nanos = Nanos::from_seconds(1);
pub const PAUSE: Micros = Micros(20 * MILLISECOND.0);

const NOT_COMMITTED: &str = "The run has called complete(), but no transaction has committed that";

/// Gives the outcome as it counts. False, with nothing changed, while an open transaction has the entry.
pub fn seal(store: &dyn Store, tenure: &Tenure, id: &Id, outcome: &mut Outcome) -> Result<bool> {
    match store.seal(&tenure.task, tenure.token, std::slice::from_ref(id))?.pop() {
        Some(Seal::Locked) => return Ok(false),
        Some(Seal::Completed) => (outcome.status, outcome.reason) = (Status::Completed, String::new()),
        Some(Seal::Open) if outcome.status == Status::Completed => fail_uncommitted(outcome),
        Some(Seal::Changed) if outcome.status == Status::Completed => tenure.with_batch(Batch::leave_owed),
        Some(Seal::Open | Seal::Changed) => {}
        Some(Seal::Lost) | None => tenure.lease.lose(),
    }
    Ok(true)
}

fn fail_uncommitted(outcome: &mut Outcome) {
    (outcome.status, outcome.reason) = (Status::Failed, NOT_COMMITTED.into());
}

/// How the run has ended, should its transaction be rolled back. `started_at` is on the store's clock.
pub fn last_note(attempt: &Attempt, started_at: Micros, mut outcome: Outcome, retry: Retry) -> RunNote {
    if outcome.status == Status::Completed || outcome.reason.is_empty() {
        fail_uncommitted(&mut outcome);
    }
    RunNote::of_failure(attempt, ending(&outcome, "", started_at), retry)
}

/// The store gives the entry out as lapsed once the transaction has ended, and then says how.
pub fn leave_to_lapse(store: &dyn Store, tenure: &Tenure, note: RunNote) -> Result<()> {
    tenure.set_aside();
    // The note comes first, since the lease may be given out as soon as it has lapsed.
    store.tend(&[Tending { note: Some(note.pack()), ..tenure.tending(None) }]).remove(0)?;
    tenure.settle(store).map(drop)
}
