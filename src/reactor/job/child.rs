//! One run of a job, inside its child process.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::rc::Rc;

use super::{Outcome, Settings, Status};
use crate::os::axe::{Axe, LastWords, Times};
use crate::os::clock::Clock;
use crate::os::descriptor::Placeholders;
use crate::os::fork::PrivateFile;
use crate::os::{process, signal};
use crate::reactor::date::Instant;
use crate::reactor::locks::{self, Holder, Lock};
use crate::reactor::{self, Error, deadline};
use crate::zend::child::{self, Ending, Inheritance, attempt};
use crate::zend::{Function, Result, engine};

pub const TIMEOUT: &str = "Timeout";

/// The child's end of the pipe. What the task forks or spawns does not keep it open.
struct Reporter(PrivateFile);

impl Reporter {
    /// For when the child is killed from within.
    fn last_words(&self, outcome: &Outcome) -> LastWords {
        let fd = self.0.get().map_or(-1, File::as_raw_fd);
        LastWords { text: outcome.encode(), fd, log: None, kill_descendants: true }
    }
}

pub fn main(settings: &Settings, occurrence: Option<Instant>, pipe: File) {
    let began = Clock::Steady.now();
    let _ = Placeholders::new().map(Placeholders::keep);
    let Ok(reporter) = PrivateFile::new(pipe).map(Reporter) else { process::exit_now(255) };
    let mut outcome = None;
    // Not even a fatal error in the clean-up may jump back into the parent's script.
    let ending = attempt(|| {
        outcome = Some(perform(settings, occurrence, &reporter));
        Ok(())
    });
    let outcome = outcome.unwrap_or_else(|| judge(ending));
    // A process that the task forked comes here too, if it ends as a script would.
    let Some(mut pipe) = reporter.0.get() else { process::exit_now(child::exit_status()) };
    let timed_out = outcome.status == Status::TimedOut;
    if timed_out {
        process::kill_descendants();
    }
    let _ = pipe.write_all(&Outcome { duration: Clock::Steady.now() - began, ..outcome }.encode());
    locks::end_request();
    if timed_out {
        process::kill_self(true);
    }
    // The pipe closes with the process, which tells the parent that all of this is done.
    process::exit_now(0);
}

fn perform(settings: &Settings, occurrence: Option<Instant>, reporter: &Reporter) -> Outcome {
    reactor::disown();
    let inheritance = Inheritance::disown();
    let mut refusal = None;
    let ending = attempt(|| {
        prepare(settings, reporter)?;
        refusal = settings.lock.as_ref().and_then(|lock| refusal_of(lock, occurrence, reporter));
        if refusal.is_some() { Ok(()) } else { settings.task.call(&[]) }
    });
    if let Some(refusal) = refusal {
        return refusal;
    }
    let (of_task, of_shutdown) = (judge(ending), judge(inheritance.shut_down()));
    let shutdown_decides = of_task.status == Status::Completed
        || of_task.status == Status::Failed && of_shutdown.status == Status::TimedOut;
    if shutdown_decides { of_shutdown } else { of_task }
}

fn prepare(settings: &Settings, reporter: &Reporter) -> Result<()> {
    child::reseed()?;
    reset_signal_handlers()?;
    signal::unblock_all();
    let Some(timeout) = settings.timeout else { return Ok(()) };
    let killed =
        Outcome { duration: timeout.time + timeout.grace, ..Outcome::new(Status::TimedOut, timeout.killed(TIMEOUT)) };
    deadline::set_for_task(timeout, TIMEOUT, reporter.last_words(&killed))
}

/// The parent's handlers are for the parent: with its handler for SIGTERM, the task would not end.
fn reset_signal_handlers() -> Result<()> {
    let Some((set, get)) = Function::find("pcntl_signal").zip(Function::find("pcntl_signal_get_handler")) else {
        return Ok(());
    };
    for signal in 1..32_i64 {
        if get.call(&[signal.into()])?.int().is_none() {
            set.call(&[signal.into(), 0_i64.into()])?;
        }
    }
    Ok(())
}

/// Takes the lock and claims the occurrence, or says why the task must not run.
fn refusal_of(lock: &Rc<Lock>, occurrence: Option<Instant>, reporter: &Reporter) -> Option<Outcome> {
    let skipped =
        take(lock, occurrence, reporter).map(|reason| reason.map(|reason| Outcome::new(Status::Skipped, reason)));
    skipped.unwrap_or_else(|throw| Some(Outcome::new(Status::Failed, throw.message())))
}

fn take(lock: &Rc<Lock>, occurrence: Option<Instant>, reporter: &Reporter) -> Result<Option<String>> {
    if !lock.acquire(0)? {
        let holder = lock.holder().ok().flatten().unwrap_or_default();
        return Ok(Some(format!("The lock {} is held by {}", lock.name(), describe(holder)?)));
    }
    let lost = Outcome::new(
        Status::Failed,
        format!("The lease on the lock {} could not be renewed, so the task was killed", lock.name()),
    );
    if let Some(until) = lock.with_hold(|hold| hold.valid_until()).ok_or(Error::LeaseRanOut)? {
        let axe = Axe::new(reporter.last_words(&lost), engine::interrupt_flag()).map_err(Error::System)?;
        // The margin is for dying, and for drift.
        let margin = (until - Clock::Boot.now()) / 10;
        let follow = move |until: i64| {
            let backstop = (until - margin / 2).max(Clock::Boot.now() + margin / 2);
            axe.set(Times { warning: None, strike: until - margin, backstop });
        };
        follow(until);
        lock.with_hold(|hold| hold.on_change(Box::new(follow)));
    }
    let Some(occurrence) = occurrence else { return Ok(None) };
    if lock.with_hold(|hold| hold.claim(occurrence.unix_micros())).ok_or(Error::LeaseRanOut)?? {
        return Ok(None);
    }
    Ok(Some(format!(
        "The occurrence {}, or a later one, has already been started",
        reactor::date::format_utc(occurrence.seconds)?
    )))
}

fn describe(Holder { host, pid, since }: Holder) -> Result<String> {
    let mut text = pid.map_or("another process".into(), |pid| format!("process {pid}"));
    text.extend(host.map(|host| format!(" on {host}")));
    text.extend(since.map(reactor::date::format_utc).transpose()?.map(|since| format!(" since {since}")));
    Ok(text)
}

fn judge(ending: Ending) -> Outcome {
    match ending {
        Ending::Returned => Outcome::exited(0),
        Ending::Exited(status) => Outcome::exited(status),
        Ending::Threw(exception) => Outcome::new(Status::Failed, format!("Uncaught {exception}")),
        Ending::Died(error) if deadline::task_timed_out() => Outcome::new(Status::TimedOut, error),
        Ending::Died(error) => Outcome::new(Status::Failed, format!("Fatal error: {error}")),
    }
}
