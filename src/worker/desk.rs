//! What a task's executor works at: its claims, and the attempts that have ended, until the store and
//! the script know how.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::access::StoreAccess;
use super::claims::Claims;
use super::ending::ending;
use super::payload::DAMAGED;
use super::remark::retry_after;
use super::report::{Ended, Report};
use super::run_object::{Packed, Shown};
use super::sealing;
use super::task::Task;
use super::tenure::Tenure;
use super::witness::Witness;
use crate::job::Outcome;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::schedule::{Batch, Notice, Presence, Retry};
use crate::store::time::nanos;
use crate::store::{self, Attempt, Micros, Store};

pub struct Desk {
    pub task: Rc<Task>,
    /// The task's place in the scheduler and in the worker.
    pub place: usize,
    pub presence: Arc<Presence>,
    pub claims: Claims,
    /// For a handler that is called in the worker.
    pub witness: Witness,
    /// Those that the script has not been told of.
    reports: RefCell<VecDeque<Report>>,
    /// Those that have called `complete()`, each with the end of its wait on the boot clock.
    unsealed: RefCell<VecDeque<(Unshown, Outcome, Nanos)>>,
    /// The claim that PHP code runs for. If it is here between turns, a fatal error has left it.
    in_hand: RefCell<Option<Arc<Tenure>>>,
}

/// An attempt that has begun.
#[derive(Clone)]
pub struct Underway<S = Shown> {
    pub tenure: Arc<Tenure>,
    pub attempt: Attempt,
    pub shown: S,
    /// On the store's clock.
    pub started_at: Micros,
}

/// One that may have only its packed payload, as a [report](Ended::shown) may.
pub type Unshown = Underway<Result<Shown, Packed>>;

impl Desk {
    pub fn new(task: Rc<Task>, place: usize, presence: Arc<Presence>) -> Self {
        let (claims, (witness, reports, unsealed, in_hand)) =
            (Claims::new(task.name.clone(), task.policy.clone()), Default::default());
        Self { task, place, presence, claims, witness, reports, unsealed, in_hand }
    }

    /// For work that may end in a fatal error, which is then the claim's loss.
    pub fn with_in_hand<T>(&self, tenure: &Arc<Tenure>, work: impl FnOnce() -> T) -> T {
        self.in_hand.replace(Some(tenure.clone()));
        let result = work();
        self.in_hand.take();
        result
    }

    /// The PHP code that ran for a claim will not come back.
    pub fn lose_in_hand(&self, access: &StoreAccess) {
        match self.in_hand.take() {
            Some(tenure) if self.witness.finish() => tenure.let_lapse(),
            Some(tenure) => tenure.abandon(self.claims.now(access)),
            None => {}
        }
    }

    /// Gives the outcome to the batch, and a report to the script. False if it has to be [sealed](Self::seal) first.
    pub fn end(
        &self,
        access: &StoreAccess,
        Underway { tenure, attempt, shown, started_at }: Underway,
        outcome: Outcome,
    ) -> bool {
        self.end_unshown(access, Underway { tenure, attempt, shown: Ok(shown), started_at }, outcome)
    }

    pub fn end_unshown(&self, access: &StoreAccess, underway: Unshown, outcome: Outcome) -> bool {
        let is_known = !outcome.called_complete || !access.store.can_complete();
        match is_known {
            true => self.conclude(access, underway, outcome),
            false => {
                let give_up_at = Clock::Boot.now() + sealing::LONGEST_WAIT;
                self.unsealed.borrow_mut().push_back((underway, outcome, give_up_at))
            }
        }
        is_known
    }

    fn conclude(
        &self,
        access: &StoreAccess,
        Underway { tenure, attempt, shown, started_at }: Unshown,
        mut outcome: Outcome,
    ) {
        outcome.started_at = nanos(self.claims.prospect().to_local(started_at));
        let (ending, retry, now) =
            (ending(&outcome, &access.host, started_at), retry_after(&outcome), self.claims.now(access));
        let is_last = self.step(&tenure, |batch| batch.end(ending, retry, now));
        let ended = Ended { attempt, token: tenure.token, shown, outcome, is_last };
        self.reports.borrow_mut().push_back(Report::Ended(Box::new(ended)));
    }

    /// Ends the attempt that has begun, since no retry could read its payload either.
    pub fn fail_damaged(&self, access: &StoreAccess, tenure: &Tenure, attempt: Attempt) {
        let now = self.claims.now(access);
        let outcome = Outcome { started_at: nanos(access.local_now()), ..Outcome::failed(DAMAGED) };
        let is_last = self.step(tenure, |batch| batch.end(ending(&outcome, &access.host, now), Retry::Never, now));
        let ended = Ended { attempt, token: tenure.token, shown: Err(Packed::default()), outcome, is_last };
        self.reports.borrow_mut().push_back(Report::Ended(Box::new(ended)));
    }

    /// Takes a step of the batch, and passes on what comes of it. What has ended is posted with the last.
    pub fn step<T>(&self, tenure: &Tenure, step: impl FnOnce(&mut Batch) -> T) -> T {
        let (result, notices, is_over) =
            tenure.with_batch(|batch| (step(batch), batch.take_notices(), batch.is_over()));
        if is_over {
            tenure.post(|_| ());
        }
        self.notify(notices, tenure.token, &[]);
        result
    }

    /// Nothing more of the claim begins, and what has ended is posted.
    pub fn hand_back(&self, tenure: &Tenure) {
        tenure.hand_back();
        self.step(tenure, |_| ());
    }

    pub fn notify(&self, notices: Vec<Notice>, token: i64, payload: &[u8]) {
        self.reports.borrow_mut().extend(notices.into_iter().map(|notice| Report::of_notice(notice, token, payload)));
    }

    /// Asks the store what has become of each run that has called `complete()`.
    pub fn seal(&self, access: &StoreAccess, store: &dyn Store) -> store::Result<()> {
        let count = self.unsealed.borrow().len();
        (0..count).try_for_each(|_| {
            let Some((underway, mut outcome, mut give_up_at)) = self.unsealed.borrow_mut().pop_front() else {
                return Ok(());
            };
            // A reused child may have gone on to the next run, which needs the lease.
            if underway.tenure.has_busy_child() {
                give_up_at = Clock::Boot.now() + sealing::LONGEST_WAIT;
            }
            match sealing::seal(store, &underway.tenure, &underway.attempt.id, &mut outcome) {
                Ok(true) => self.conclude(access, underway, outcome),
                Ok(false) if Clock::Boot.now() >= give_up_at => {
                    let (Underway { tenure, attempt, started_at, .. }, retry) = (underway, retry_after(&outcome));
                    sealing::leave_to_lapse(store, &tenure, sealing::last_note(&attempt, started_at, outcome, retry))?
                }
                sealed => {
                    self.unsealed.borrow_mut().push_back((underway, outcome, give_up_at));
                    sealed?;
                }
            }
            Ok(())
        })
    }

    pub fn has_unsealed(&self) -> bool {
        !self.unsealed.borrow().is_empty()
    }

    pub fn next_report(&self) -> Option<Report> {
        self.reports.borrow_mut().pop_front()
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.borrow().is_empty()
    }

    /// Whether all is reported, and recorded or past recording.
    pub fn is_clear(&self) -> bool {
        !self.has_reports() && self.in_hand.borrow().is_none() && self.claims.is_done()
    }

    /// The worker ends. What may still be running is left to lapse.
    pub fn abandon(&self, access: &StoreAccess) {
        self.lose_in_hand(access);
        self.unsealed.borrow().iter().for_each(|(underway, ..)| underway.tenure.let_lapse());
        self.claims.tenures().iter().for_each(|tenure| tenure.abandon(self.claims.now(access)));
    }
}
