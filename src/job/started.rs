//! `Job::start()`: the runs that nobody waits for, as a source of events.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::os::fd::BorrowedFd;
use std::{io, mem};

use super::occurrence::{Occurrence, load_zone};
use super::outcome::Outcome;
use super::run::Run;
use super::state::Job;
use crate::reactor::{self, Error, Round, Source};
use crate::timer::Wake;
use crate::zend::{Obj, Result, Throw};

#[derive(Default)]
struct StartedJobs {
    running: RefCell<Vec<(Obj<Job>, Option<Run>)>>,
    /// Those that are still to be reported.
    ended: RefCell<VecDeque<(Obj<Job>, Outcome)>>,
}

pub fn start(job: &Obj<Job>, occurrence: Option<Occurrence>) -> Result<()> {
    load_zone()?;
    collect();
    add(job, job.begin_run(occurrence)?)
}

/// A run that has ended must not count as still going, whether or not it has been reported.
pub(super) fn collect() {
    reactor::with(|reactor| reactor.change(|| reactor.find::<StartedJobs>().inspect(|jobs| jobs.collect())));
}

pub(super) fn add(job: &Obj<Job>, run: std::result::Result<Run, Box<Outcome>>) -> Result<()> {
    let watched = reactor::with(|reactor| {
        let jobs = reactor.find::<StartedJobs>().unwrap_or_default();
        let added = reactor.add(jobs.clone());
        let watched = run.as_ref().ok().and_then(Run::descriptor).map_or(Ok(()), |fd| reactor.watch(fd));
        match run {
            Ok(run) => jobs.running.borrow_mut().push((job.clone(), Some(run))),
            Err(outcome) => jobs.ended.borrow_mut().push_back((job.clone(), *outcome)),
        }
        added.and(watched)
    });
    // One that ended before it was watched has sent no signal.
    collect();
    Ok(watched.map_err(Error::System)?)
}

impl StartedJobs {
    fn collect(&self) {
        let mut running = self.running.borrow_mut();
        for (job, mut run) in mem::take(&mut *running) {
            match run.as_mut().and_then(Run::poll) {
                None => running.push((job, run)),
                Some(outcome) => {
                    job.end_run();
                    self.ended.borrow_mut().push_back((job, outcome));
                }
            }
        }
    }

    fn report_next(&self) -> Result<()> {
        let next = self.ended.borrow_mut().pop_front();
        next.map_or(Ok(()), |(job, outcome)| job.report(&outcome)).and_then(|()| Throw::check())
    }
}

impl Source for StartedJobs {
    fn due(&self) -> Wake {
        if self.ended.borrow().is_empty() { Wake::NEVER } else { Wake::AT_ONCE }
    }

    fn is_pending(&self) -> bool {
        !self.running.borrow().is_empty() || !self.ended.borrow().is_empty()
    }

    /// Reports don't count as timers that ran.
    fn dispatch(&self, round: &Round) -> Result<usize> {
        if round.goes_on() {
            self.collect();
        }
        let count = self.ended.borrow().len();
        for _ in (0..count).take_while(|_| round.goes_on()) {
            self.report_next().or_else(|throw| round.report(throw, 0))?;
        }
        Ok(0)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.running.borrow().iter().filter_map(|(_, run)| run.as_ref()?.descriptor()).try_for_each(each)
    }

    /// The runs go on to their ends.
    fn close(&self) {
        self.running.borrow_mut().iter_mut().for_each(|(_, run)| *run = None);
    }
}
