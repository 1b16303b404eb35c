//! The state of a `Job`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::locks::Lock;
use super::occurrence::Occurrence;
use super::outcome::{Outcome, SkipReason, Status};
use super::plan::{Body, Plan};
use super::run::Run;
use crate::os::fork;
use crate::os::program::Program;
use crate::reactor::Error;
use crate::timer::{Nanos, seconds_from_nanos};
use crate::zend::{Callback, Handle, Native, NativeClass, Object, Result, Tracer, Value, engine};

#[derive(Clone)]
pub enum Work {
    Php(Callback),
    Command(Rc<Program>),
}

#[derive(Clone)]
pub struct Settings {
    pub work: Work,
    pub lock: Option<Rc<Lock>>,
    pub timeout: Option<Nanos>,
    pub grace: Nanos,
    pub capture: bool,
    pub inherit_sockets: bool,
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

    /// The inner error is the outcome of a run that did not begin. It runs no PHP in this process.
    pub(super) fn begin_run(&self, occurrence: Option<Occurrence>) -> Result<std::result::Result<Run, Box<Outcome>>> {
        let Settings { work, lock, timeout, grace, capture, inherit_sockets, .. } = self.settings()?;
        if self.running_in.get() == Some(fork::generation()) {
            let skipped = Outcome::skipped(SkipReason::StillRunning, "The previous run of this job is still going");
            return Ok(Err(Box::new(Outcome { occurrence, ..skipped })));
        }
        let start = |body: Body| {
            Run::start(&Plan {
                lock: lock.as_deref(),
                timeout,
                grace,
                capture,
                inherit_sockets,
                occurrence,
                ..Plan::new(body)
            })
        };
        let run = match &work {
            Work::Command(program) => start(Body::Command(program)),
            Work::Php(callback) => start(Body::Php(&|| {
                self.running_in.set(Some(fork::generation()));
                callback.call(&[])
            })),
        };
        self.running_in.set(run.is_ok().then(fork::generation));
        Ok(run)
    }

    pub(super) fn end_run(&self) {
        self.running_in.set(None);
    }

    pub(super) fn result(&self, outcome: &Outcome) -> Result<Object> {
        (self.settings()?.to_result)(outcome)
    }

    /// Gives the outcome of a started run to the handler, or else logs it if it is bad.
    pub(super) fn report(&self, outcome: &Outcome) -> Result<()> {
        let handler = self.on_finish.borrow().clone();
        if let Some(handler) = handler {
            return handler.call(&[self.result(outcome)?.into()]);
        }
        let lock = self.settings()?.lock.map(|lock| format!(" under the lock {}", lock.name())).unwrap_or_default();
        match outcome.status {
            Status::Failed => engine::log(&format!("mexti: a job{lock} failed: {}", outcome.reason)),
            Status::TimedOut => engine::log(&format!("mexti: a job{lock} timed out: {}", outcome.reason)),
            Status::Completed | Status::Skipped => {}
        }
        Ok(())
    }

    fn settings(&self) -> Result<Settings> {
        Ok(self.settings.borrow().clone().ok_or(Error::NotConstructed("Job"))?)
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
        tracer.field(&self.settings, |settings, owned| {
            if let Some(Settings { work: Work::Php(callback), .. }) = settings {
                owned.callback(callback);
            }
        });
        tracer.field(&self.on_finish, |handler, owned| handler.iter_mut().for_each(|handler| owned.callback(handler)));
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let Ok(settings) = self.settings() else { return Vec::new() };
        let task = match settings.work {
            Work::Php(callback) => callback.into(),
            Work::Command(program) => program.to_string().as_str().into(),
        };
        vec![
            ("task", task),
            ("lock", settings.lock.map(|lock| lock.name()).as_deref().into()),
            ("timeout", settings.timeout.map(seconds_from_nanos).into()),
        ]
    }
}
