//! Tells the script how runs have ended.

use std::rc::Rc;

use super::payload;
use super::run_object::Shown;
use super::state::Scheduler;
use super::task::Task;
use crate::job::{self, Outcome, SkipReason};
use crate::store::time::{micros, nanos};
use crate::store::{Attempt, Ending, Micros, Record, Status};
use crate::zend::{Result, Throw, engine};

pub struct Report {
    pub task: Rc<Task>,
    pub attempt: Attempt,
    pub token: i64,
    /// Made when it is asked for, from this packed payload, unless a handler has had it. Unpacking may be
    /// what ran the last worker out of memory, so it waits until the store has counted that attempt.
    pub shown: std::result::Result<Shown, Vec<u8>>,
    pub outcome: Outcome,
}

impl Report {
    /// For a skipped occurrence, or a run that was lost with another worker.
    pub fn of_record(task: Rc<Task>, Record { attempt, ending }: Record, token: i64, payload: Vec<u8>) -> Self {
        let reason = ending.reason.unwrap_or_default();
        let outcome = match ending.status {
            Status::Skipped => Outcome::skipped(SkipReason::StillRunning, reason),
            _ => Outcome::failed(reason),
        };
        let outcome = Outcome { started_at: nanos(ending.started_at), duration: nanos(ending.duration), ..outcome };
        Self { task, attempt, token, shown: Err(payload), outcome }
    }

    /// If nobody asks for it, a failure is logged where `logs` says so.
    pub fn deliver(self, scheduler: &Scheduler, logs: bool) -> Result<()> {
        let Self { task, attempt, token, shown, mut outcome } = self;
        let (observer, on_finish) = (scheduler.observer(), scheduler.on_finish());
        if let Some(observer) = &observer {
            observer.ended(&task, &attempt, &outcome)?;
        }
        if let Some(on_finish) = on_finish {
            let Shown { run, occurrence } = shown
                .or_else(|bytes| Shown::new(&task, &attempt, token, payload::unpack(&bytes).unwrap_or_default()))?;
            outcome.occurrence = Some(occurrence);
            on_finish.handler.call(&[run.into(), (on_finish.to_result)(&outcome)?.into()])?;
        } else if observer.is_none() && logs && status_of(&outcome).is_failure() {
            let id = attempt.id.given().map(|id| format!(" for {:?}", String::from_utf8_lossy(id))).unwrap_or_default();
            let (name, number, reason) = (&task.name, attempt.number, &outcome.reason);
            engine::log(&format!("mexti: attempt {number} of the task {name}{id} failed: {reason}"));
        }
        Throw::check()
    }
}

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
    Ending { host: host.into(), started_at, duration, status, reason, output }
}
