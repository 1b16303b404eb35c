//! A child that takes many runs, a batch at a time, as its worker sees it. Times are on the boot clock.

use std::collections::BTreeMap;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use super::leash::Leash;
use super::lines::{LineQueue, Lines};
use super::messages::{BatchNews, Order};
use super::outcome::{Outcome, Remark};
use super::plan::{Body, Serve};
use super::run::Run;
use super::tray::Tray;
use crate::os::Nanos;
use crate::os::clock::Clock;

/// Dropping it kills the child.
pub struct ReusedChild {
    run: Run,
    tray: Arc<Tray>,
    /// The number of the last batch, and how many of its runs have been taken.
    batch: u32,
    taken: usize,
    printed: BTreeMap<usize, Printed>,
    is_busy: bool,
    is_retiring: bool,
    is_gone: bool,
    /// How the child has ended, until a run or the caller takes that.
    end: Option<Outcome>,
}

#[derive(Default)]
struct Printed {
    lines: LineQueue,
    output: Option<Vec<u8>>,
}

/// A run of a batch that has ended.
pub struct Finished {
    pub started_at: Nanos,
    pub lines: Lines,
    /// `None` if the child has refused its input.
    pub outcome: Option<Outcome>,
}

/// Closes one batch, from any thread.
pub struct Shutter(Arc<Tray>, u32);

impl Shutter {
    /// No further run begins, but a batch's first. Gives how many do in all, and when the last began.
    pub fn close(self) -> (usize, Nanos) {
        let count = self.0.close(self.1).unwrap_or(0);
        let has_begun = count > 0 && usize::from(self.0.cursor().begun) == count;
        (count, if has_begun { self.0.started_at(count - 1) } else { Clock::Boot.now() })
    }
}

impl ReusedChild {
    /// `start` needs a plan with a leash and captured output. Its timeout is for each run.
    pub fn start(serve: Serve, start: impl FnOnce(Body) -> Result<Run, Box<Outcome>>) -> Result<Self, Box<Outcome>> {
        let tray = Arc::new(Tray::new().map_err(|error| Outcome::not_started(&error))?);
        let run = start(Body::Batches(&tray, serve))?;
        tray.withhold();
        let (is_busy, is_retiring, is_gone) = Default::default();
        Ok(Self { run, tray, batch: 0, taken: 0, printed: BTreeMap::new(), is_busy, is_retiring, is_gone, end: None })
    }

    /// For a child that [is ready](Self::is_ready). The leash is this batch's alone, and aborts only its last run.
    pub fn begin(&mut self, inputs: impl Iterator<Item = Vec<u8>>, leash: Nanos) -> (Leash, Shutter) {
        (self.batch, self.taken, self.is_busy) = (self.batch.wrapping_add(1), 0, true);
        self.printed.clear();
        self.tray.load(self.batch, inputs);
        let own = Leash { batch: self.batch, tray: Arc::downgrade(&self.tray), ..self.run.leash() };
        own.order(Order::Begin(leash));
        (own, Shutter(self.tray.clone(), self.batch))
    }

    /// Readable when [`Self::poll`] has something to do.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.run.descriptor().filter(|_| !self.is_gone)
    }

    /// Says whether there was news. A run that ends well and prints nothing makes none.
    pub fn poll(&mut self) -> bool {
        if self.is_gone {
            return false;
        }
        self.end = self.run.poll();
        let news = self.run.take_batch_news();
        let has_news = !news.is_empty() || self.end.is_some();
        for news in news {
            match news {
                BatchNews::Lines(run, lines) => self.printed.entry(run).or_default().lines.append(lines),
                BatchNews::Output(run, output) => self.printed.entry(run).or_default().output = Some(output),
                BatchNews::Over { retires } => (self.is_busy, self.is_retiring) = (false, retires),
            }
        }
        self.is_gone = self.end.is_some();
        self.is_busy &= !self.is_gone;
        has_news
    }

    /// The batch's next run, in their order, if it has ended.
    pub fn take_finished(&mut self) -> Option<Finished> {
        let (run, cursor) = (self.taken, self.tray.cursor());
        // A child that can't even start would be tried for ever if that cost no attempt.
        let is_stillborn = self.batch == 1 && cursor.begun == 0 && run == 0;
        let outcome = if run < cursor.ended() {
            self.outcome_of_survived(run)?
        } else if cursor.running() == Some(run) || is_stillborn {
            Some(self.end.take_if(|end| end.remark != Some(Remark::Lacked))?)
        } else {
            return None;
        };
        self.taken += 1;
        let now = Clock::Boot.now();
        let started_at = if is_stillborn { now } else { self.tray.started_at(run) };
        let duration = (self.tray.ended_at(run).unwrap_or(now) - started_at).max(Nanos::ZERO);
        let Printed { mut lines, output } = self.printed.remove(&run).unwrap_or_default();
        let output = |rest: Option<Vec<u8>>| Some([output, rest].into_iter().flatten().flatten().collect());
        let outcome = outcome.map(|outcome| Outcome { duration, output: output(outcome.output), ..outcome });
        Some(Finished { started_at, lines: lines.take(), outcome })
    }

    /// `None` while its output is on its way.
    fn outcome_of_survived(&self, run: usize) -> Option<Option<Outcome>> {
        let marks = self.tray.marks(run);
        let has_output = self.printed.get(&run).is_some_and(|printed| printed.output.is_some());
        let outcome = || Outcome { called_complete: marks.called_complete, ..Outcome::exited("task", 0) };
        (!marks.has_printed || has_output || self.is_gone).then(|| (!marks.was_refused).then(outcome))
    }

    /// The new lines of the next run, if it has begun.
    pub fn take_lines(&mut self) -> Option<Lines> {
        let has_begun = self.taken < self.tray.cursor().begun.into();
        has_begun.then(|| self.printed.get_mut(&self.taken).map(|it| it.lines.take()).unwrap_or_default())
    }

    /// Whether no run of the batch is left to begin, or to be taken.
    pub fn is_through(&self) -> bool {
        !self.is_busy && self.taken >= self.tray.cursor().begun.into()
    }

    pub fn is_ready(&self) -> bool {
        self.is_through() && !self.is_retiring && !self.is_gone
    }

    pub fn is_gone(&self) -> bool {
        self.is_gone
    }

    /// How it has ended, unless that was a run's end.
    pub fn take_end(&mut self) -> Option<Outcome> {
        self.end.take()
    }

    /// A child that is not at work shuts down as a script does, and has the grace for that.
    pub fn retire(&mut self) {
        if !self.is_busy && !std::mem::replace(&mut self.is_retiring, true) {
            self.run.leash().order(Order::Retire);
        }
    }

    pub fn kill(&self) {
        self.run.kill();
    }
}
