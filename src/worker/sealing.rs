//! What becomes of a run that has called `complete()`: it ends well only by the application's commit.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::tenure::Tenure;
use crate::job::{Outcome, Status, context};
use crate::os::Nanos;
use crate::store::time::MILLISECOND;
use crate::store::{Id, Micros, Name, Result, Seal, Store};

/// How long after its run a transaction may take to end, as that of a killed process does, and how
/// often the store is asked meanwhile.
pub const LONGEST_WAIT: Nanos = Nanos::from_seconds(1);
pub const PAUSE: Micros = Micros(20 * MILLISECOND.0);

const NOT_COMMITTED: &str = "The run has called complete(), but no transaction has committed that";

thread_local! {
    /// The reservations that are alive, by task and token, and whether each has called `complete()`.
    static RESERVED: RefCell<BTreeMap<(Name, i64), bool>> = const { RefCell::new(BTreeMap::new()) };
}

/// `complete()` is about to be called for that run. Unless it is a reservation's, it is the handler's own.
pub fn note_completing(task: &Name, token: i64) {
    let note = |reserved: &mut BTreeMap<_, bool>| reserved.get_mut(&(task.clone(), token)).map(|has| *has = true);
    RESERVED.with_borrow_mut(note).unwrap_or_else(context::note_complete);
}

pub(super) fn expect(reservation: &Tenure) {
    RESERVED.with_borrow_mut(|reserved| reserved.insert((reservation.task.clone(), reservation.token), false));
}

pub(super) fn has_called_complete(reservation: &Tenure) -> bool {
    RESERVED.with_borrow(|reserved| reserved.get(&(reservation.task.clone(), reservation.token)) == Some(&true))
}

pub(super) fn forget(reservation: &Tenure) {
    RESERVED.with_borrow_mut(|reserved| reserved.remove(&(reservation.task.clone(), reservation.token)));
}

/// Gives the outcome as it counts. False, with nothing changed, while an open transaction has the entry.
pub fn seal(store: &dyn Store, tenure: &Tenure, id: &Id, outcome: &mut Outcome) -> Result<bool> {
    match store.seal(&tenure.task, tenure.token, std::slice::from_ref(id))?.pop() {
        Some(Seal::Locked) => return Ok(false),
        Some(Seal::Completed) => (outcome.status, outcome.reason) = (Status::Completed, String::new()),
        Some(Seal::Open) if outcome.status == Status::Completed => {
            (outcome.status, outcome.reason) = (Status::Failed, NOT_COMMITTED.into())
        }
        Some(Seal::Open | Seal::Changed) => {}
        Some(Seal::Lost) | None => tenure.lease.lose(),
    }
    Ok(true)
}

/// The store gives the entry out as lapsed once the transaction has ended, and then says how.
pub fn leave_to_lapse(store: &dyn Store, tenure: &Tenure) -> Result<()> {
    tenure.let_lapse();
    tenure.settle(store)?;
    store.tend(&[tenure.tending(Some(Micros::ZERO))]).into_iter().try_for_each(|tended| tended.map(drop))
}
