//! Runs what follows a run, sendmail or a failure's hook, beside the worker. Neither may hold that up.

use std::cell::RefCell;
use std::io;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use super::log::{Level, Log};
use crate::job::{Body, Outcome, Plan, Program, Remark, Run, Status};
use crate::reactor::{self, Round, Source};
use crate::timer::{Nanos, SECOND, Wake};
use crate::zend::Result;

const TIMEOUT: Nanos = Nanos::from_seconds(60);

/// Many lines may fail at once for the very lack of processes, so one that can't start is tried again.
const PAUSE: Nanos = SECOND;
const TRIES: u32 = 60;

pub struct Errands {
    log: Rc<Log>,
    open: RefCell<Vec<Errand>>,
}

struct Errand {
    program: Program,
    /// What the log says, before the cause, if it fails.
    complaint: String,
    tries: u32,
    stage: Stage,
}

enum Stage {
    /// On the steady clock.
    WaitingUntil(Nanos),
    Running(Box<Run>),
}

impl Errands {
    pub fn new(log: Rc<Log>) -> Rc<Self> {
        Rc::new(Self { log, open: RefCell::default() })
    }

    pub fn add(self: &Rc<Self>, program: Program, complaint: String) {
        let errand = Errand { program, complaint, tries: 0, stage: Stage::WaitingUntil(reactor::now().steady) };
        reactor::with(|reactor| {
            reactor.change(|| self.open.borrow_mut().push(errand));
            let _ = reactor.add(self.clone());
        });
    }
}

impl Errand {
    /// Gives its outcome once it has one.
    fn advance(&mut self) -> Option<Outcome> {
        let outcome = match &mut self.stage {
            Stage::Running(run) => run.poll()?,
            Stage::WaitingUntil(time) if *time > reactor::now().steady => return None,
            Stage::WaitingUntil(_) => *self.start().err()?,
        };
        if outcome.remark != Some(Remark::Lacked) || self.tries == TRIES {
            return Some(outcome);
        }
        self.stage = Stage::WaitingUntil(reactor::now().steady + PAUSE);
        None
    }

    fn start(&mut self) -> std::result::Result<(), Box<Outcome>> {
        self.tries += 1;
        let run =
            Run::start(&Plan { timeout: Some(TIMEOUT), grace: SECOND, ..Plan::new(Body::Command(&self.program)) })?;
        // If it can't be watched, its end is found in a later round.
        let _ = run.descriptor().map(|fd| reactor::with(|reactor| reactor.watch(fd)));
        self.stage = Stage::Running(run.into());
        Ok(())
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        if let Stage::Running(run) = &self.stage { run.descriptor() } else { None }
    }

    fn next_try(&self) -> Option<Nanos> {
        if let Stage::WaitingUntil(time) = self.stage { Some(time) } else { None }
    }
}

impl Source for Errands {
    fn due(&self) -> Wake {
        Wake { steady: self.open.borrow().iter().filter_map(Errand::next_try).min(), ..Wake::NEVER }
    }

    fn is_pending(&self) -> bool {
        !self.open.borrow().is_empty()
    }

    fn dispatch(&self, _: &Round) -> Result<usize> {
        self.open.borrow_mut().retain_mut(|errand| {
            let Some(Outcome { status, reason, output, .. }) = errand.advance() else { return true };
            if status != Status::Completed {
                let output = String::from_utf8_lossy(output.as_deref().unwrap_or_default());
                self.log.say(Level::Error, &format!("{}: {reason}\n{output}", errand.complaint));
            }
            false
        });
        Ok(0)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.open.borrow().iter().filter_map(Errand::descriptor).try_for_each(each)
    }

    /// Those that have started go on.
    fn close(&self) {
        self.open.take();
    }
}
