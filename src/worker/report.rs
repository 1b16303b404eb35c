//! Tells the script how runs have ended, and which occurrences were missed.

use super::ending::status_of;
use super::run_object::{Packed, Shown};
use super::state::Scheduler;
use super::task::Task;
use crate::job::{self, Outcome, SkipReason};
use crate::schedule::{Notice, Span};
use crate::store::time::nanos;
use crate::store::{Attempt, Id, Record, Status};
use crate::zend::{Result, Throw, engine};

pub enum Report {
    Ended(Box<Ended>),
    Missed(Id, Span),
}

pub struct Ended {
    pub attempt: Attempt,
    pub token: i64,
    /// Made when it is asked for, from this packed payload, unless a handler has had it. Unpacking may be
    /// what ran the last worker out of memory, so it waits until the store has counted that attempt.
    pub shown: std::result::Result<Shown, Packed>,
    pub outcome: Outcome,
    pub is_last: bool,
}

impl Report {
    pub fn of_notice(notice: Notice, token: i64, payload: &[u8]) -> Self {
        let (Record { attempt, ending }, is_last) = match notice {
            Notice::Ended { record, is_last } => (record, is_last),
            Notice::Missed { id, span } => return Self::Missed(id, span),
        };
        let reason = ending.reason.unwrap_or_default();
        let outcome = match ending.status {
            Status::Completed => Outcome::new(job::Status::Completed, ""),
            Status::Skipped => Outcome::skipped(SkipReason::StillRunning, reason),
            Status::Failed | Status::TimedOut => Outcome::failed(reason),
        };
        let (started_at, duration) = (nanos(ending.started_at), nanos(ending.duration));
        let outcome = Outcome { started_at, duration, output: ending.output, ..outcome };
        Self::Ended(Box::new(Ended {
            attempt,
            token,
            shown: Err(Packed { payload: payload.into(), schedule: None }),
            outcome,
            is_last,
        }))
    }

    /// What nobody asks for is logged where `logs` says so, unless it went well.
    pub fn deliver(self, task: &Task, scheduler: &Scheduler, logs: bool) -> Result<()> {
        match (self, scheduler.observer()) {
            (Self::Ended(ended), _) => ended.deliver(task, scheduler, logs)?,
            (Self::Missed(id, gap), Some(observer)) => observer.missed(task, &id, &gap)?,
            (Self::Missed(id, gap), None) if logs => {
                engine::log(&format!("mexti: {}: {}", subject(task, &id), gap.describe()))
            }
            (Self::Missed(..), None) => {}
        }
        Throw::check()
    }
}

impl Ended {
    fn deliver(self, task: &Task, scheduler: &Scheduler, logs: bool) -> Result<()> {
        let Self { attempt, token, shown, mut outcome, is_last } = self;
        let (observer, on_finish) = (scheduler.observer(), scheduler.on_finish());
        if let Some(observer) = &observer {
            observer.ended(task, &attempt, &outcome, is_last)?;
        }
        if let Some(on_finish) = on_finish {
            let Shown { run, occurrence } = shown.or_else(|packed| Shown::new(task, &attempt, token, &packed))?;
            outcome.occurrence = Some(occurrence);
            on_finish.handler.call(&[run.into(), (on_finish.to_result)(&outcome)?.into()])?;
        } else if observer.is_none() && logs && status_of(&outcome).is_failure() {
            let (subject, number, reason) = (subject(task, &attempt.id), attempt.number, &outcome.reason);
            engine::log(&format!("mexti: attempt {number} of {subject} failed: {reason}"));
        }
        Ok(())
    }
}

fn subject(task: &Task, id: &Id) -> String {
    let id = id.given().map(|id| format!(" for {:?}", String::from_utf8_lossy(id))).unwrap_or_default();
    format!("the task {}{id}", task.name)
}
