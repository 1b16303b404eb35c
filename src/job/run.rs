//! One run, as the script that started it sees it.

use std::os::fd::BorrowedFd;
use std::rc::Rc;
use std::sync::Arc;
use std::{io, mem};

use super::board::Board;
use super::channel::Channel;
use super::leash::Leash;
use super::lines::{LineQueue, Lines};
use super::messages::{BatchNews, News, Order};
use super::occurrence::Occurrence;
use super::outcome::Outcome;
use super::plan::Plan;
use super::{context, setup};
use crate::os::clock::Clock;
use crate::os::process::{Exit, Process};
use crate::os::signal::{self, Blocked, Signal};
use crate::os::socket::Socket;
use crate::os::{group, room};
use crate::timer::{Nanos, SECOND};
use crate::zend::child;

thread_local! {
    /// Each run that is under way has a reference.
    static UNDER_WAY: Rc<()> = Rc::new(());
}

/// Dropping it lets the run go on to its end, unless it is on a leash. It learns of the end from the
/// keeper's socket, so SIGCHLD and `pcntl_wait()` stay the script's.
pub struct Run {
    keeper: Process,
    channel: Channel<(u32, Order), News>,
    /// Only for a run on a leash.
    board: Option<Arc<Board>>,
    lines: LineQueue,
    batch_news: Vec<BatchNews>,
    reported: Option<Outcome>,
    occurrence: Option<Occurrence>,
    started_at: Nanos,
    _under_way: Rc<()>,
}

impl Run {
    /// The error is the outcome of a run that did not begin.
    pub fn start(plan: &Plan) -> Result<Self, Box<Outcome>> {
        let refused = |outcome| Box::new(Outcome { occurrence: plan.occurrence.clone(), ..outcome });
        plan.lock.map(|lock| lock.permit()).transpose().map_err(|error| refused(Outcome::failed(error)))?;
        Self::fork_keeper(plan).map_err(|error| refused(Outcome::not_started(&error)))
    }

    /// Readable when [`Self::poll`] has something to do.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.channel.socket.descriptor()
    }

    /// Gives the outcome once the keeper is gone; the run is then of no more use.
    pub fn poll(&mut self) -> Option<Outcome> {
        while self.take_news() {}
        if self.channel.descriptor().is_some() {
            return None;
        }
        // Its socket closes with the process, so this waits for microseconds.
        let exit = self.keeper.wait();
        let outcome = self.reported.take().unwrap_or_else(|| self.without_report(exit));
        let called_complete = self.board.as_ref().is_some_and(|board| board.called_complete());
        Some(Outcome { started_at: self.started_at, occurrence: self.occurrence.take(), called_complete, ..outcome })
    }

    /// Those that [`Self::poll`] has received. All have come by the time that it gives the outcome.
    pub fn take_lines(&mut self) -> Lines {
        self.lines.take()
    }

    pub(super) fn take_batch_news(&mut self) -> Vec<BatchNews> {
        mem::take(&mut self.batch_news)
    }

    /// Sends it to the task's process group.
    pub fn signal(&self, signal: Signal) {
        self.leash().order(Order::Signal(signal as i32));
    }

    pub fn kill(&self) {
        self.leash().order(Order::Kill);
    }

    pub fn leash(&self) -> Leash {
        let board = self.board.as_ref().map(Arc::downgrade).unwrap_or_default();
        Leash { socket: Arc::downgrade(&self.channel.socket), board, batch: 0, tray: Default::default() }
    }

    fn fork_keeper(plan: &Plan) -> io::Result<Self> {
        child::prepare_to_fork();
        let (started_at, (near, far)) = (Clock::Wall.now(), Socket::pair()?);
        // A run that is alone is always tried: waiting would free nothing for it.
        if plan.leash.is_some() && UNDER_WAY.with(Rc::strong_count) > 1 {
            near.descriptor().map_or(Ok(()), room::require)?;
        }
        let board = plan.leash.map(|_| Board::new()).transpose()?.map(Arc::new);
        let blocked = Blocked::all();
        let keeper = Process::fork(|keeper| setup::main(keeper, plan, board.as_ref(), far))?;
        board.iter().for_each(|board| board.withhold());
        // It is to outlive the script's process group. That of a nested run dies with the outer task's.
        if !context::is_task() {
            keeper.lead_group();
        }
        drop(blocked);
        let mut run = Self {
            keeper,
            channel: Channel::new(near),
            board,
            lines: LineQueue::default(),
            batch_news: Vec::new(),
            reported: None,
            occurrence: plan.occurrence.clone(),
            started_at,
            _under_way: UNDER_WAY.with(Rc::clone),
        };
        if !plan.keeps_sockets() {
            run.wait_until_disconnected();
        }
        Ok(run)
    }

    /// So that the script can bind its port again as soon as it likes.
    fn wait_until_disconnected(&mut self) {
        let end = Clock::Steady.now() + SECOND;
        while !self.take_news() && Clock::Steady.now() < end {
            let Some(fd) = self.channel.descriptor() else { return };
            let _ = Blocked::all().wait([fd], Some(end - Clock::Steady.now()));
        }
    }

    /// Returns whether there was one.
    fn take_news(&mut self) -> bool {
        match self.channel.receive() {
            None => return false,
            Some(News::Disconnected) => {}
            Some(News::Lines(lines)) => self.lines.append(lines),
            Some(News::Batch(news)) => self.batch_news.push(news),
            Some(News::Ended(outcome)) => self.reported = Some(outcome),
        }
        true
    }

    fn without_report(&self, exit: Option<Exit>) -> Outcome {
        // The kernel has killed the task, which takes a moment to close its files. The entry's next run may need them.
        self.board.iter().filter_map(|board| board.pid()).for_each(|task| group::wait_until_gone(task, SECOND));
        let how = match exit {
            Some(Exit::Signal(number)) => format!("was ended by signal {}", signal::describe(number)),
            _ => "died".into(),
        };
        let outcome = Outcome::failed(format!("The process that kept the run {how}, and took the task with it"));
        Outcome { duration: (outcome.started_at - self.started_at).max(Nanos::ZERO), ..outcome }
    }
}
