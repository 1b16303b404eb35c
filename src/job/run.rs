//! One run, as the script that started it sees it.

use std::io;
use std::os::fd::BorrowedFd;
use std::sync::{Arc, Weak};

use super::channel::Channel;
use super::messages::{News, Order};
use super::occurrence::Occurrence;
use super::outcome::Outcome;
use super::plan::Plan;
use super::{context, setup};
use crate::os::clock::Clock;
use crate::os::process::{Exit, Process};
use crate::os::signal::{self, Blocked, Signal};
use crate::os::socket::Socket;
use crate::timer::{Nanos, SECOND};
use crate::zend::child;

/// Dropping it lets the run go on to its end, unless it is on a leash. It learns of the end from the
/// keeper's socket, so SIGCHLD and `pcntl_wait()` stay the script's.
pub struct Run {
    keeper: Process,
    channel: Channel<Order, News>,
    reported: Option<Outcome>,
    occurrence: Option<Occurrence>,
    started_at: Nanos,
}

/// Keeps a run alive from any thread. See [`Plan::leash`].
#[derive(Clone)]
pub struct Leash(Weak<Socket>);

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
        Some(Outcome { started_at: self.started_at, occurrence: self.occurrence.take(), ..outcome })
    }

    /// Sends it to the task's process group.
    pub fn signal(&self, signal: Signal) {
        self.leash().order(&Order::Signal(signal as i32));
    }

    pub fn kill(&self) {
        self.leash().order(&Order::Kill);
    }

    pub fn leash(&self) -> Leash {
        Leash(Arc::downgrade(&self.channel.socket))
    }

    fn fork_keeper(plan: &Plan) -> io::Result<Self> {
        child::prepare_to_fork();
        let (started_at, (near, far)) = (Clock::Wall.now(), Socket::pair()?);
        let blocked = Blocked::all();
        let keeper = Process::fork(|keeper| setup::main(keeper, plan, far))?;
        // It is to outlive the script's process group. That of a nested run dies with the outer task's.
        if !context::is_task() {
            keeper.lead_group();
        }
        drop(blocked);
        let occurrence = plan.occurrence.clone();
        let mut run = Self { keeper, channel: Channel::new(near), reported: None, occurrence, started_at };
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
            Some(News::Ended(outcome)) => self.reported = Some(outcome),
        }
        true
    }

    fn without_report(&self, exit: Option<Exit>) -> Outcome {
        let how = match exit {
            Some(Exit::Signal(number)) => format!("was ended by signal {}", signal::describe(number)),
            _ => "died".into(),
        };
        let outcome = Outcome::failed(format!("The process that kept the run {how}, and took the task with it"));
        Outcome { duration: (outcome.started_at - self.started_at).max(Nanos::ZERO), ..outcome }
    }
}

impl Leash {
    /// The run may go on until then, on the boot clock.
    pub fn extend(&self, until: Nanos) {
        self.order(&Order::ExtendLeash(until));
    }

    /// The lease is lost, so the run is killed at once.
    pub fn cut(&self) {
        self.order(&Order::CutLeash);
    }

    /// It never waits: a keeper that is gone or stopped must not hold up its script.
    fn order(&self, order: &Order) {
        let _ = self.0.upgrade().map(|socket| socket.send(&borsh::to_vec(order)?, false));
    }
}
