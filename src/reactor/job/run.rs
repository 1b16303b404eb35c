//! One run of a job, as its parent sees it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};

use super::child::TIMEOUT;
use super::{Outcome, Status};
use crate::os::clock::Clock;
use crate::os::file;
use crate::os::fork::PrivateFile;
use crate::os::process::{Exit, Process};
use crate::os::signal::{self, Signal};
use crate::reactor::deadline::{Allowance, BACKSTOP};
use crate::timer::{MILLISECOND, Nanos};

const LONGEST_PAUSE: Nanos = 100 * MILLISECOND;
const SIGKILL: i32 = Signal::SIGKILL as i32;

pub struct Run {
    process: Process,
    /// Until the child has closed its end.
    pipe: Option<PrivateFile>,
    report: Vec<u8>,
    began: Nanos,
    timeout: Option<Allowance>,
    /// When the parent steps in, should the child not have ended itself.
    kill_at: Option<Nanos>,
    /// For a child that can't be watched through the pipe: it is dying, or has become another
    /// program. When to look again, and the pause before that.
    recheck: Option<(Nanos, Nanos)>,
}

impl Run {
    /// `body` runs in the child, with its end of the pipe.
    pub fn spawn(timeout: Option<Allowance>, body: impl FnOnce(File)) -> io::Result<Self> {
        let (reader, writer) = file::pipe()?;
        let (pipe, began) = (Some(PrivateFile::new(reader)?), Clock::Steady.now());
        let process = Process::fork(|| body(writer))?;
        let kill_at = timeout.map(|Allowance { time, grace }| began + time + grace + 2 * BACKSTOP);
        Ok(Self { process, pipe, report: Vec::new(), began, timeout, kill_at, recheck: None })
    }

    /// Readable when [`Self::poll`] has something to do.
    pub fn pipe(&self) -> Option<BorrowedFd<'_>> {
        Some(self.pipe.as_ref()?.get()?.as_fd())
    }

    /// The steady time at which to poll, even if the pipe is silent.
    pub fn due(&self) -> Option<Nanos> {
        self.kill_at.into_iter().chain(self.recheck.map(|(at, _)| at)).min()
    }

    pub fn delay(&self) -> Option<Nanos> {
        self.due().map(|due| due - Clock::Steady.now())
    }

    pub fn signal(&self, signal: Signal) {
        self.process.signal_group(signal);
    }

    /// Gives the outcome once the child is gone.
    pub fn poll(&mut self) -> Option<Outcome> {
        let now = Clock::Steady.now();
        // Reading ends without an error only at the end of the file.
        self.pipe.take_if(|pipe| pipe.get().is_none_or(|mut file| file.read_to_end(&mut self.report).is_ok()));
        let is_overdue = self.kill_at.take_if(|at| now >= *at).is_some();
        if self.pipe.is_some() && self.recheck.is_none() && !is_overdue {
            return None;
        }
        let reported = Outcome::decode(&self.report);
        // A child that has reported and closed the pipe is microseconds from its end.
        if let Some(exit) = self.process.exit(reported.is_some() && self.pipe.is_none()) {
            return Some(self.finish(reported, &exit, now - self.began));
        }
        if is_overdue {
            self.signal(Signal::SIGKILL);
        }
        let pause = self.recheck.map_or(MILLISECOND, |(_, pause)| LONGEST_PAUSE.min(pause * 2));
        self.recheck = Some((now + pause, pause));
        None
    }

    fn finish(&self, reported: Option<Outcome>, exit: &Exit, elapsed: Nanos) -> Outcome {
        let was_cut_short = reported.is_none() && !matches!(exit, Exit::Status(_));
        let outcome = reported.unwrap_or_else(|| self.infer(exit, elapsed));
        // What it has spawned would go on without the lock.
        if was_cut_short || outcome.status == Status::TimedOut {
            self.signal(Signal::SIGKILL);
        }
        self.process.reap();
        Outcome { duration: if outcome.duration > 0 { outcome.duration } else { elapsed }, ..outcome }
    }

    fn infer(&self, exit: &Exit, elapsed: Nanos) -> Outcome {
        let expired = self.timeout.filter(|timeout| elapsed >= timeout.time + timeout.grace);
        match (exit, expired) {
            (Exit::Status(status), _) => Outcome::exited(*status),
            (Exit::Signal(SIGKILL) | Exit::Unknown, Some(timeout)) => {
                Outcome::new(Status::TimedOut, timeout.killed(TIMEOUT))
            }
            (Exit::Signal(signal), _) => {
                Outcome::new(Status::Failed, format!("The task was ended by signal {}", signal::describe(*signal)))
            }
            (Exit::Unknown, None) => {
                Outcome::new(Status::Failed, "The task died, and its exit status was collected elsewhere")
            }
        }
    }
}
