//! One attempt, from its claim until the rules have its ending.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::access::Step;
use super::hold::Hold;
use super::report::{Report, ending};
use super::run_object::Shown;
use super::shared::Shared;
use super::task::{Task, Timetable};
use crate::job::Outcome;
use crate::os::Nanos;
use crate::schedule::CronClaim;
use crate::store::time::{micros, nanos};
use crate::store::{self, Attempt, CronState, Micros};

pub struct Underway {
    pub task: Rc<Task>,
    pub hold: Arc<Hold>,
    pub attempt: Attempt,
    pub token: i64,
    pub shown: Shown,
    /// On the store's clock.
    pub started_at: Micros,
    /// For a cron task's entry. Any other is in the hold's batch.
    pub cron: Option<CronRun>,
}

pub struct CronRun {
    pub claimed: RefCell<CronClaim>,
    /// As it was at the claim.
    pub state: CronState,
}

impl Underway {
    pub fn next_skip(&self) -> Option<Micros> {
        self.cron.as_ref()?.claimed.borrow().next_skip()
    }

    /// Records the occurrences that have come since the run began, up to `until`.
    pub fn skip(&self, shared: &Shared, until: Micros) -> Step {
        let Some(cron) = self.cron.as_ref().filter(|_| self.next_skip().is_some_and(|time| time <= until)) else {
            return Ok(());
        };
        // Another worker may have changed the expression.
        let fresh =
            (!shared.access.is_down()).then(|| shared.access.store.cron(&self.task.name).ok()).flatten().flatten();
        let state = fresh.as_ref().unwrap_or(&cron.state);
        // A copy, since asking for dates runs PHP.
        let mut claimed = cron.claimed.borrow().clone();
        let skipped = with_timetable(&self.task, state, until, |timetable| claimed.skip(state, timetable, until))?;
        self.hold.post(claimed.take_settlement());
        cron.claimed.replace(claimed);
        let report = |record| Report::of_record(self.task.clone(), record, self.token, Vec::new());
        shared.reports.borrow_mut().extend(skipped.into_iter().map(report));
        Ok(())
    }

    /// The ending is in the hold afterwards, even if this fails.
    pub fn end(&self, shared: &Shared, mut outcome: Outcome) -> Step {
        if shared.access.is_frozen() {
            outcome.duration = Nanos::ZERO;
        }
        outcome.started_at = nanos(shared.access.to_local(self.started_at));
        let skipped = self.skip(shared, self.started_at + micros(outcome.duration));
        let (ending, now) = (ending(&outcome, &shared.access.host, self.started_at), shared.access.now());
        if let Some(CronRun { claimed, .. }) = &self.cron {
            let mut claimed = claimed.borrow_mut();
            claimed.end(ending, now);
            self.hold.post(claimed.take_settlement());
        } else {
            self.hold.with_batch(|batch| batch.end(ending, now));
        }
        let (task, attempt, shown) = (self.task.clone(), self.attempt.clone(), Ok(self.shown.clone()));
        shared.reports.borrow_mut().push_back(Report { task, attempt, token: self.token, shown, outcome });
        skipped
    }
}

/// The store's expression holds, which is that of the worker that started last.
pub fn with_timetable<T>(
    task: &Task,
    state: &CronState,
    now: Micros,
    body: impl FnOnce(&Timetable) -> crate::zend::Result<T>,
) -> Step<T> {
    if let Some(own) = task.timetable().filter(|own| own.text == state.schedule) {
        return Ok(body(own)?);
    }
    let unreadable = || store::Error::Refused {
        store: format!("for the task {}", task.name),
        cause: format!("another worker has given it the schedule \"{}\", which this one can't read", state.schedule),
    };
    Ok(body(&Timetable::stored(&state.schedule, now)?.ok_or_else(unreadable)?)?)
}
