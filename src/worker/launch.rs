//! Calls a handler: in a child, or in the worker itself.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::run_object::Shown;
use super::task::Task;
use crate::job::{self, Outcome, Plan, Program, Run, Status, Work, context};
use crate::os::signal::Blocked;
use crate::store::Attempt;
use crate::store::time::seconds;
use crate::timer::Nanos;
use crate::zend::{Callback, Result, Throw, child};

/// From a timeout until what is left of the run is killed, as for a `Job`.
const GRACE: Nanos = Nanos::from_seconds(5);

/// The error is the outcome of a run that did not begin.
pub fn fork(
    task: &Task,
    work: &Work,
    attempt: &Attempt,
    shown: &Shown,
    leash: Nanos,
) -> std::result::Result<Run, Box<Outcome>> {
    let start = |body: job::Body| {
        Run::start(&Plan {
            timeout: task.timeout,
            grace: GRACE,
            occurrence: Some(shown.occurrence.clone()),
            leash: Some(leash),
            ..Plan::new(body)
        })
    };
    match work {
        Work::Command(program) => start(job::Body::Command(&with_variables(program, task, attempt))),
        Work::Php(handler) => start(job::Body::Php(&|| handler.call(&[shown.run.clone().into()]))),
    }
}

fn with_variables(program: &Program, task: &Task, attempt: &Attempt) -> Program {
    let variables: [(&str, OsString); 4] = [
        ("MEXTI_TASK", OsStr::from_bytes(task.name.bytes()).into()),
        ("MEXTI_ID", OsStr::from_bytes(attempt.id.given().unwrap_or_default()).into()),
        ("MEXTI_DUE", seconds(attempt.due).to_string().into()),
        ("MEXTI_ATTEMPT", attempt.number.to_string().into()),
    ];
    let mut program = program.clone();
    program.environment.extend(variables.map(|(name, value)| (name.into(), value)));
    program
}

pub fn wait_for(mut run: Run) -> Outcome {
    loop {
        if let Some(outcome) = run.poll() {
            return outcome;
        }
        let _ = Blocked::all().wait(run.descriptor(), None);
    }
}

/// An exception is the outcome. The error is `exit()`, or the end of a fiber.
pub fn call(handler: &Callback, shown: &Shown) -> Result<Outcome> {
    let called = context::with_occurrence(Some(shown.occurrence.clone()), || handler.call(&[shown.run.clone().into()]));
    let Err(throw) = called else { return Ok(Outcome::new(Status::Completed, "")) };
    let (summary, trace) = child::describe(&throw.catch()?);
    // The exception's destructor may throw another.
    while let Err(throw) = Throw::check() {
        throw.catch()?;
    }
    Ok(Outcome { trace: Some(trace), ..Outcome::failed(format!("Uncaught {summary}")) })
}
