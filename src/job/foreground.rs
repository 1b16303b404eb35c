//! `Job::run()`: a run that the script waits for.

use super::occurrence::{Occurrence, load_zone};
use super::outcome::{Outcome, SkipReason};
use super::run::Run;
use super::started;
use super::state::Job;
use crate::os::fork;
use crate::os::signal::{self, Blocked, Catcher, Signal};
use crate::reactor::Error;
use crate::zend::{Obj, Object, Result, engine};

/// Returns the `JobResult`.
pub fn run(job: &Obj<Job>, occurrence: Option<Occurrence>) -> Result<Object> {
    load_zone()?;
    started::collect();
    let catcher = Catcher::new([Signal::SIGINT, Signal::SIGTERM]).map_err(Error::System)?;
    let (blocked, mut caught) = (Blocked::all(), Vec::new());
    let outcome = match job.begin_run(occurrence)? {
        Ok(run) => wait_for(job, run, &catcher, blocked, &mut caught),
        Err(outcome) => {
            drop(blocked);
            Ok(*outcome)
        }
    };
    // Before the signals, since their handlers could throw in the middle of it.
    let result = outcome.and_then(|outcome| job.result(&outcome));
    // They were meant for this process too.
    caught.into_iter().for_each(signal::raise);
    result
}

/// Passes SIGINT and SIGTERM on, since the task's group does not get the terminal's.
fn wait_for(
    job: &Obj<Job>,
    mut run: Run,
    catcher: &Catcher,
    mut blocked: Blocked,
    caught: &mut Vec<Signal>,
) -> Result<Outcome> {
    let generation = fork::generation();
    loop {
        if let Some(outcome) = run.poll() {
            job.end_run();
            return Ok(outcome);
        }
        if engine::is_interrupted() {
            drop(blocked);
            let handled = engine::handle_interrupt();
            if fork::generation() != generation {
                let reason = "The run belongs to the parent of this process";
                return handled.map(|()| Outcome::skipped(SkipReason::StillRunning, reason));
            }
            if let Err(throw) = handled {
                // Nobody waits for it any longer, so it goes on as a started one.
                return started::add(job, Ok(run)).and(Err(throw));
            }
            blocked = Blocked::all();
        }
        if let Ok(Some(signal)) = catcher.wait(&blocked, run.descriptor()) {
            run.signal(signal);
            caught.push(signal);
        }
    }
}
