//! The executor for `fork: false`: the worker calls the handler itself, for each entry of a batch.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use super::desk::{Desk, Underway};
use super::executor::Executor;
use super::fault::Step;
use super::prospect::AT_ONCE;
use super::remark::classify;
use super::run_object::zone_of;
use super::shared::Shared;
use super::tenure::Tenure;
use super::turn::Turn;
use crate::job::{Outcome, Status, Work, context};
use crate::os::clock::Clock;
use crate::os::{MILLISECOND, Nanos};
use crate::store::Micros;
use crate::store::time::nanos;
use crate::zend::{Callback, Result, Throw};

/// How many entries are claimed at once.
const BATCH_SIZE: usize = 100;

/// After so long a batch gives way to the other tasks, between two of its handlers.
const SLICE: Nanos = MILLISECOND;

#[derive(Default)]
pub struct InWorker {
    /// The claim that has given way.
    paused: RefCell<Option<Arc<Tenure>>>,
}

impl Executor for InWorker {
    fn appetite(&self) -> usize {
        if self.is_midway() { 0 } else { BATCH_SIZE }
    }

    fn forks(&self) -> bool {
        false
    }

    fn take(&self, turn: &Turn, tenure: Arc<Tenure>) -> Step {
        let gives_way = turn.desk.with_in_hand(&tenure, || run_slice(turn, &tenure));
        match gives_way {
            _ if !turn.shared.access.is_ours() => {}
            Ok(true) => _ = self.paused.replace(Some(tenure)),
            _ => turn.desk.hand_back(&tenure),
        }
        gives_way.map(drop)
    }

    fn go_on(&self, turn: &Turn) -> Step {
        self.paused.take().map_or(Ok(()), |tenure| self.take(turn, tenure))
    }

    fn due(&self, _: &Shared, _: &Desk) -> Option<Micros> {
        AT_ONCE.filter(|_| self.is_midway())
    }

    fn is_midway(&self) -> bool {
        self.paused.borrow().is_some()
    }

    fn close(&self, _: &Shared, desk: &Desk) -> Box<dyn Any> {
        self.paused.take().inspect(|tenure| desk.hand_back(tenure));
        Box::new(())
    }
}

/// Says whether it has given way, with more to run.
fn run_slice(turn: &Turn, tenure: &Arc<Tenure>) -> Step<bool> {
    let Some(Work::Php(handler)) = turn.shared.scheduler.work(turn.desk.place) else { return Ok(false) };
    let (zone, mut now) = (zone_of(&turn.desk.task)?, Clock::Boot.now());
    // On the frozen clock, the order of runs must not depend on how long they take.
    let give_way_at = if turn.shared.access.is_frozen() { Nanos::MAX } else { now + SLICE };
    while let Some(underway) = turn.begin(tenure, &zone, now)? {
        // The last run is recorded before it is reported.
        if !attempt(turn, &handler, underway)? || tenure.with_batch(|batch| batch.is_over()) {
            break;
        }
        turn.deliver_reports()?;
        now = Clock::Boot.now();
        if now >= give_way_at {
            return Ok(turn.may_begin());
        }
    }
    Ok(false)
}

/// One attempt, from its start until the desk has its outcome. Says whether its batch can go on.
pub(super) fn attempt(turn: &Turn, handler: &Callback, underway: Underway) -> Step<bool> {
    let (Shared { scheduler, access, .. }, desk) = (turn.shared, turn.desk);
    scheduler.observer().inspect(|observer| observer.started(&desk.task, &underway.attempt));
    // This run can't be killed without its worker.
    scheduler.orders.set_impatient(true);
    if access.store.can_complete() {
        desk.witness.watch(&desk.task.name, underway.tenure.token, &underway.attempt.id);
    }
    let outcome = call(handler, &underway);
    scheduler.orders.set_impatient(false);
    turn.ran.set(turn.ran.get() + 1);
    if !access.is_ours() {
        return Ok(outcome.map(|_| false)?);
    }
    let outcome = outcome.inspect_err(|_| desk.lose_in_hand(access))?;
    let duration = if access.is_frozen() { Micros::ZERO } else { desk.claims.now(access) - underway.started_at };
    let (duration, called_complete) = (nanos(duration).max(Nanos::ZERO), desk.witness.finish());
    if !desk.end(access, underway, Outcome { duration, called_complete, ..outcome }) {
        turn.settle()?;
    }
    Ok(turn.round.goes_on() && !desk.has_unsealed())
}

/// An exception is the outcome. The error is `exit()`, or the end of a fiber.
fn call(handler: &Callback, Underway { shown, .. }: &Underway) -> Result<Outcome> {
    let called = context::with_occurrence(Some(shown.occurrence.clone()), || handler.call(&[shown.run.clone().into()]));
    let Err(throw) = called else { return Ok(Outcome::new(Status::Completed, "")) };
    let outcome = Outcome::uncaught(&throw.catch()?, classify);
    // The exception's destructor may throw another.
    while let Err(throw) = Throw::check() {
        throw.catch()?;
    }
    Ok(outcome)
}
