//! The keeper while its task runs: it keeps the time, and ends the run if it must.

use super::board::Board;
use super::capture::Capture;
use super::custody::Custody;
use super::messages::{News, Order, Request, ToScript, ToTask};
use super::outcome::{Outcome, Status};
use super::plan::Plan;
use super::relay::Relay;
use super::verdict::{Cut, Evidence};
use super::waiter::Waiter;
use crate::os::clock::Clock;
use crate::os::process::{self, Exit, Process};
use crate::os::signal::{self, Signal};
use crate::os::{Nanos, descendants};

/// How often the keeper kills again what has not died yet.
const KILL_AGAIN: Nanos = Nanos::from_millis(20);

/// The task, as its keeper has it.
pub(super) struct Ward {
    pub process: Process,
    pub channel: ToTask,
    pub capture: Option<Capture>,
}

/// Times are on the boot clock.
pub(super) struct Keeper<'a> {
    plan: &'a Plan<'a>,
    script: &'a mut ToScript,
    board: Option<&'a Board>,
    task: Ward,
    custody: Option<Custody>,
    leash: Option<Nanos>,
    seen: Evidence,
    was_signalled: bool,
    /// From then on, all that is left of the run is killed.
    kill_at: Option<Nanos>,
}

impl<'a> Keeper<'a> {
    pub fn new(
        plan: &'a Plan,
        script: &'a mut ToScript,
        board: Option<&'a Board>,
        task: Ward,
        custody: Option<Custody>,
    ) -> Self {
        let (leash, seen) = (plan.leash, Evidence::default());
        Self { plan, script, board, task, custody, leash, seen, was_signalled: false, kill_at: None }
    }

    /// Lets the task begin, and returns when the run is over and its lock is free.
    pub fn keep(mut self, waiter: &Waiter, mut timeout_at: Option<Nanos>) -> Outcome {
        self.obey_script();
        self.check_leases();
        if self.seen.cut.is_none() {
            waiter.wake_at([timeout_at, self.leash, self.lease_limit()].into_iter().flatten().min());
            self.answer();
        } else {
            self.kill_at = Some(Nanos::ZERO);
        }
        let mut relay = Relay::default();
        while self.look() {
            if timeout_at.take_if(|at| Clock::Boot.now() >= *at).is_some() {
                self.warn(Cut::Timeout);
            }
            self.check_leases();
            let kill_at = self.kill_if_due();
            let relay_at = self.task.capture.as_mut().and_then(|it| relay.pass_on(it, self.board, self.script));
            // A lease that has run out is no reason to wake again at once.
            let leases = [self.leash, self.lease_limit()].into_iter().filter(|_| self.kill_at != Some(Nanos::ZERO));
            let output = self.task.capture.as_ref().and_then(Capture::descriptor);
            waiter.wake_at([timeout_at, kill_at, relay_at].into_iter().chain(leases).flatten().min());
            waiter.wait([self.script.descriptor(), self.task.channel.descriptor(), output]);
        }
        self.finish()
    }

    fn finish(self) -> Outcome {
        drop(self.custody);
        let output = self.task.capture.map(|mut capture| {
            let output = capture.take_output();
            capture.take_lines().into_iter().for_each(|lines| self.script.post(&News::Lines(lines)));
            capture.discard_rest();
            output
        });
        Outcome { output, ..self.seen.judge(self.plan) }
    }

    /// Takes in what has happened. Returns false once there is nothing left to wait for.
    fn look(&mut self) -> bool {
        let any_left = process::reap_children(|child, exit| {
            self.seen.exit = self.seen.exit.or((child == self.task.process).then_some(exit));
        });
        self.serve_task();
        self.obey_script();
        self.task.capture.iter_mut().for_each(Capture::read);
        if self.seen.exit.is_none() {
            return true;
        }
        if !any_left || !self.must_end_whole() {
            return false;
        }
        if !descendants::can_be_listed() {
            self.task.process.signal_group(Signal::SIGKILL);
            return false;
        }
        // The other processes got the script's signal too, and may be cleaning up.
        let grace = if self.was_signalled { self.plan.grace } else { Nanos::ZERO };
        self.kill_at.get_or_insert(Clock::Boot.now() + grace);
        true
    }

    fn must_end_whole(&self) -> bool {
        let has_failed = self.seen.judge(self.plan).status != Status::Completed;
        self.seen.cut.is_some()
            || matches!(self.seen.exit, Some(Exit::Signal(_)))
            || has_failed && (self.was_signalled || self.plan.fails_whole())
    }

    fn serve_task(&mut self) {
        while let Some(request) = self.task.channel.receive() {
            match request {
                Request::IsLockHeld => self.answer(),
                Request::ReleaseLock => {
                    self.custody = None;
                    self.answer();
                }
                Request::Ended(outcome) => {
                    // Another signal may have made the task look at the clock before we did.
                    if outcome.status == Status::TimedOut {
                        self.seen.cut.get_or_insert(Cut::Timeout);
                        self.warn(Cut::Timeout);
                    }
                    self.seen.told = Some(outcome);
                }
            }
        }
    }

    fn answer(&mut self) {
        let _ = self.task.channel.send(&self.custody.as_ref().and_then(Custody::token));
    }

    fn obey_script(&mut self) {
        while let Some(order) = self.script.receive() {
            match order {
                Order::Signal(number) => {
                    self.was_signalled = true;
                    Signal::try_from(number).into_iter().for_each(|signal| self.task.process.signal_group(signal));
                }
                Order::ExtendLeash(until) => self.leash = self.leash.map(|at| at.max(until)),
                Order::CutLeash => self.kill_now(Cut::LeashRanOut),
                Order::Abort => self.warn(Cut::Aborted),
                Order::Kill => self.kill_now(Cut::Killed),
            }
        }
    }

    fn lease_limit(&self) -> Option<Nanos> {
        self.custody.as_ref()?.limit()
    }

    fn check_leases(&mut self) {
        let has_come = |limit: Nanos| Clock::Boot.now() >= limit;
        if self.lease_limit().is_some_and(has_come) {
            self.kill_now(Cut::LeaseLost);
        }
        if self.leash.is_some_and(|limit| has_come(limit) || self.script.descriptor().is_none()) {
            self.kill_now(Cut::LeashRanOut);
        }
    }

    fn kill_now(&mut self, cut: Cut) {
        self.seen.note_cut(cut);
        self.kill_at = Some(Nanos::ZERO);
    }

    /// Signals the run, and kills it after the grace.
    fn warn(&mut self, cut: Cut) {
        self.seen.note_cut(cut);
        if self.kill_at.is_some() {
            return;
        }
        self.kill_at = Some(Clock::Boot.now() + self.plan.grace);
        if self.seen.cut == Some(Cut::Aborted) {
            self.board.inspect(|board| board.note_abort());
        }
        if self.seen.cut.is_some() && self.plan.grace > Nanos::ZERO {
            // The channel closes when the task becomes another program.
            let php = self.task.channel.descriptor().map(|_| self.task.process);
            php.inspect(|task| task.signal_main_thread(signal::deadline_signal()));
            descendants::terminate(php);
        }
    }

    /// Returns when to kill next.
    fn kill_if_due(&mut self) -> Option<Nanos> {
        let now = Clock::Boot.now();
        if now < self.kill_at? {
            return self.kill_at;
        }
        if self.seen.cut == Some(Cut::Timeout) && self.seen.exit.is_none() && self.kill_at != Some(Nanos::ZERO) {
            self.seen.cut = Some(Cut::TimeoutAndGrace);
        }
        if descendants::can_be_listed() {
            descendants::kill_all()
        } else {
            self.task.process.signal_group(Signal::SIGKILL)
        }
        Some(now + KILL_AGAIN)
    }
}
