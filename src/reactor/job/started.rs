//! The runs that nobody waits for. A dispatch collects and reports them.

use std::collections::VecDeque;
use std::os::fd::BorrowedFd;
use std::{io, mem};

use super::{Job, Outcome, Run};
use crate::os::fork;
use crate::reactor::{Error, Local, alarm, clock, local, stream, wake};
use crate::timer::{MILLISECOND, Nanos, Wake};
use crate::zend::{Obj, Result};

/// How often a caller that only sleeps for `nextDelay()` looks for runs that have ended.
const POLL: Nanos = 50 * MILLISECOND;

thread_local! {
    static STARTED: Local<Started> = const { local(Started::new(0)) };
}

struct Started {
    running: Vec<(Obj<Job>, Run)>,
    ended: VecDeque<(Obj<Job>, Outcome)>,
    generation: u32,
}

impl Started {
    const fn new(generation: u32) -> Self {
        Self { running: Vec::new(), ended: VecDeque::new(), generation }
    }
}

/// `action` must not run PHP, nor drop a job. A forked child forgets its parent's runs.
fn with_started<T>(action: impl FnOnce(&mut Started) -> T) -> T {
    STARTED.with(|started| {
        let mut started = started.borrow_mut();
        if started.generation != fork::generation() {
            mem::forget(mem::replace(&mut *started, Started::new(fork::generation())));
        }
        action(&mut started)
    })
}

pub(super) fn add(job: &Obj<Job>, spawned: std::result::Result<Run, Outcome>) -> Result<()> {
    let pipe = spawned.as_ref().ok().and_then(Run::pipe);
    let watched = pipe.map_or(Ok(()), |pipe| stream::watch(pipe).and_then(|()| alarm::watch(pipe)));
    with_started(|started| match spawned {
        Ok(run) => started.running.push((job.clone(), run)),
        Err(outcome) => started.ended.push_back((job.clone(), outcome)),
    });
    // One that ended before it was watched has sent no signal.
    collect();
    Ok(watched.map_err(Error::System)?)
}

/// Looks for runs that have ended. Returns how many are waiting to be reported.
pub fn collect() -> usize {
    if !any() {
        return 0;
    }
    let waiting = with_started(|started| {
        for (job, mut run) in mem::take(&mut started.running) {
            match run.poll() {
                None => started.running.push((job, run)),
                Some(outcome) => {
                    job.running_in.set(None);
                    started.ended.push_back((job, outcome));
                }
            }
        }
        started.ended.len()
    });
    wake::update();
    waiting
}

pub fn report_next() -> Result<()> {
    with_started(|started| started.ended.pop_front()).map_or(Ok(()), |(job, outcome)| job.report(&outcome))
}

/// Whether any run is still to be reported.
pub fn any() -> bool {
    with_started(|started| !started.running.is_empty() || !started.ended.is_empty())
}

/// On the system's clock. The pipes tell of the rest.
pub fn wake() -> Wake {
    with_started(|started| match started.ended.is_empty() {
        true => Wake { steady: started.running.iter().filter_map(|(_, run)| run.due()).min(), wall: None },
        false => Wake::AT_ONCE,
    })
}

pub fn poll_delay() -> Option<Nanos> {
    any().then(|| wake().delay(clock::system()).map_or(POLL, |delay| delay.min(POLL)))
}

pub fn for_each_pipe(action: impl FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
    with_started(|started| started.running.iter().filter_map(|(_, run)| run.pipe()).try_for_each(action))
}

/// Closes the pipes. The children go on to their ends.
pub fn end_request() -> impl Sized {
    let Started { running, ended, .. } =
        with_started(|started| mem::replace(started, Started::new(started.generation)));
    (running.into_iter().map(|(job, _)| job).collect::<Vec<_>>(), ended)
}
