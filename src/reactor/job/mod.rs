//! A task in a child process, under a lock and a timeout.
//!
//! The child does all that must hold even if the parent dies: it takes the lock, and enforces the
//! timeout. It reports through a pipe, whose closing tells the parent that it has ended, so SIGCHLD
//! and `pcntl_wait()` stay the script's.

mod child;
mod outcome;
mod run;
pub(super) mod started;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use outcome::{Outcome, Status};
use run::Run;

use super::date::Instant;
use super::deadline::Allowance;
use super::locks::Lock;
use super::{Error, seconds_from_nanos};
use crate::os::signal::{self, Blocked, Catcher, Signal};
use crate::os::{self, fork};
use crate::zend::{Callback, Handle, Native, NativeClass, Obj, Object, Result, Tracer, Value, engine};

#[derive(Clone)]
pub struct Settings {
    pub task: Callback,
    pub lock: Option<Rc<Lock>>,
    pub timeout: Option<Allowance>,
    /// Makes the `JobResult` that PHP code sees.
    pub to_result: fn(&Outcome) -> Result<Object>,
}

#[derive(Default)]
pub struct Job {
    settings: RefCell<Option<Settings>>,
    on_finish: RefCell<Option<Callback>>,
    /// The fork generation in which a run of it is under way.
    running_in: Cell<Option<u32>>,
}

impl Job {
    pub fn configure(&self, settings: Settings) {
        drop(self.settings.replace(Some(settings)));
    }

    pub fn on_finish(&self, handler: Callback) {
        drop(self.on_finish.replace(Some(handler)));
    }

    fn settings(&self) -> Result<Settings> {
        Ok(self.settings.borrow().clone().ok_or(Error::NotConstructed("Job"))?)
    }

    /// The inner error is the outcome of a run that did not begin.
    fn spawn(&self, occurrence: Option<Instant>, _: &Blocked) -> Result<std::result::Result<Run, Outcome>> {
        let settings = self.settings()?;
        if self.running_in.get() == Some(fork::generation()) {
            return Ok(Err(Outcome::new(Status::Skipped, "The previous run of this job is still going")));
        }
        let run = Run::spawn(settings.timeout, |pipe| {
            self.running_in.set(Some(fork::generation()));
            child::main(&settings, occurrence, pipe);
        });
        self.running_in.set(run.is_ok().then(fork::generation));
        Ok(run.map_err(|error| {
            Outcome::new(Status::Failed, format!("No process could be started: {}", os::describe(&error)))
        }))
    }

    /// Gives the outcome of a started run to the handler, or else logs it if it is bad.
    fn report(&self, outcome: &Outcome) -> Result<()> {
        let (handler, settings) = (self.on_finish.borrow().clone(), self.settings()?);
        match handler {
            Some(handler) => handler.call(&[(settings.to_result)(outcome)?.into()]),
            None => {
                let lock = settings.lock.map(|lock| format!(" under the lock {}", lock.name())).unwrap_or_default();
                match outcome.status {
                    Status::Failed => engine::log(&format!("mexti: a job{lock} failed: {}", outcome.reason)),
                    Status::TimedOut => engine::log(&format!("mexti: a job{lock} timed out: {}", outcome.reason)),
                    Status::Completed | Status::Skipped => {}
                }
                Ok(())
            }
        }
    }
}

impl Obj<Job> {
    pub fn start(&self, occurrence: Option<Instant>) -> Result<()> {
        // A run that has ended must not count as still going, whether or not it has been reported.
        started::collect();
        let spawned = self.spawn(occurrence, &Blocked::all())?;
        started::add(self, spawned)
    }

    pub fn run(&self, occurrence: Option<Instant>) -> Result<Object> {
        started::collect();
        let (catcher, blocked) = (Catcher::new().map_err(Error::System)?, Blocked::all());
        let mut caught = Vec::new();
        let outcome = match self.spawn(occurrence, &blocked)? {
            Err(outcome) => {
                drop(blocked);
                Ok(outcome)
            }
            Ok(run) => self.wait_for(run, &catcher, blocked, &mut caught),
        };
        // They were meant for this process too.
        caught.into_iter().for_each(signal::raise);
        (self.settings()?.to_result)(&outcome?)
    }

    /// Passes SIGINT and SIGTERM on, since the child's group does not get the terminal's.
    fn wait_for(
        &self,
        mut run: Run,
        catcher: &Catcher,
        mut blocked: Blocked,
        caught: &mut Vec<Signal>,
    ) -> Result<Outcome> {
        let generation = fork::generation();
        loop {
            if let Some(outcome) = run.poll() {
                self.running_in.set(None);
                return Ok(outcome);
            }
            if engine::is_interrupted() {
                drop(blocked);
                let handled = engine::handle_interrupt();
                if fork::generation() != generation {
                    return handled
                        .map(|()| Outcome::new(Status::Skipped, "The run belongs to the parent of this process"));
                }
                if let Err(throw) = handled {
                    // Nobody waits for it any longer, so it goes on as a started one.
                    return started::add(self, Ok(run)).and(Err(throw));
                }
                blocked = Blocked::all();
            }
            if let Ok(Some(signal)) = catcher.wait(&blocked, run.pipe(), run.delay()) {
                run.signal(signal);
                caught.push(signal);
            }
        }
    }
}

impl Native for Job {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<Job> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        drop((self.settings.take(), self.on_finish.take()));
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.settings, |settings, owned| settings.iter_mut().for_each(|it| owned.callback(&mut it.task)));
        tracer.field(&self.on_finish, |handler, owned| handler.iter_mut().for_each(|it| owned.callback(it)));
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let Ok(settings) = self.settings() else { return Vec::new() };
        vec![
            ("task", settings.task.into()),
            ("lock", settings.lock.map(|lock| lock.name()).as_deref().into()),
            ("timeout", settings.timeout.map(|timeout| seconds_from_nanos(timeout.time)).into()),
        ]
    }
}
