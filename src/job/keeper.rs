//! The keeper while its task runs: it keeps the time, ends the run if it must, and judges it.

use super::capture::Capture;
use super::custody::Custody;
use super::deadline::TIMEOUT;
use super::messages::{Order, Request, ToScript, ToTask};
use super::outcome::{Outcome, Status};
use super::plan::Plan;
use super::waiter::Waiter;
use crate::os::clock::Clock;
use crate::os::descendants;
use crate::os::process::{self, Exit, Process};
use crate::os::signal::{self, Signal};
use crate::timer::Nanos;

/// How often the keeper kills again what has not died yet.
const KILL_AGAIN: Nanos = Nanos::from_millis(20);

/// Why the keeper has cut a run short.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Timeout,
    TimeoutAndGrace,
    LeaseLost,
    LeashRanOut,
    Killed,
}

/// Times are on the boot clock.
pub(super) struct Keeper<'a> {
    plan: &'a Plan<'a>,
    script: &'a mut ToScript,
    process: Process,
    task: ToTask,
    capture: Option<Capture>,
    custody: Option<Custody>,
    leash: Option<Nanos>,
    /// What the task has said of its end, and what the kernel says.
    told: Option<Outcome>,
    exit: Option<Exit>,
    cut: Option<Cut>,
    was_signalled: bool,
    /// From then on, all that is left of the run is killed.
    kill_at: Option<Nanos>,
}

impl<'a> Keeper<'a> {
    pub fn new(
        plan: &'a Plan,
        script: &'a mut ToScript,
        (process, task): (Process, ToTask),
        capture: Option<Capture>,
        custody: Option<Custody>,
    ) -> Self {
        let (told, exit, cut, kill_at) = (None, None, None, None);
        Self {
            plan,
            script,
            process,
            task,
            capture,
            custody,
            leash: plan.leash,
            told,
            exit,
            cut,
            was_signalled: false,
            kill_at,
        }
    }

    /// Lets the task begin, and returns when the run is over and its lock is free.
    pub fn keep(mut self, waiter: &Waiter, mut timeout_at: Option<Nanos>) -> Outcome {
        self.obey_script();
        self.check_leases();
        if self.cut.is_none() {
            waiter.wake_at([timeout_at, self.leash, self.lease_limit()].into_iter().flatten().min());
            self.answer();
        }
        while self.look() {
            if timeout_at.take_if(|at| Clock::Boot.now() >= *at).is_some() {
                self.time_out();
            }
            self.check_leases();
            let kill_at = self.kill_if_due();
            // A lease that has run out is no reason to wake again at once.
            let leases = [self.leash, self.lease_limit()].into_iter().filter(|_| self.kill_at != Some(Nanos::ZERO));
            let output = self.capture.as_ref().and_then(Capture::descriptor);
            waiter.wake_at([timeout_at, kill_at].into_iter().chain(leases).flatten().min());
            waiter.wait([self.script.descriptor(), self.task.descriptor(), output]);
        }
        let outcome = self.judge();
        drop(self.custody);
        Outcome { output: self.capture.map(Capture::finish), ..outcome }
    }

    /// Takes in what has happened. Returns false once there is nothing left to wait for.
    fn look(&mut self) -> bool {
        let any_left = process::reap_children(|child, exit| {
            self.exit = self.exit.or((child == self.process).then_some(exit));
        });
        self.serve_task();
        self.obey_script();
        self.capture.iter_mut().for_each(Capture::read);
        if self.exit.is_none() {
            return true;
        }
        if !any_left || !self.must_end_whole() {
            return false;
        }
        if !descendants::can_be_listed() {
            self.process.signal_group(Signal::SIGKILL);
            return false;
        }
        // The other processes got the script's signal too, and may be cleaning up.
        let grace = if self.was_signalled { self.plan.grace } else { Nanos::ZERO };
        self.kill_at.get_or_insert(Clock::Boot.now() + grace);
        true
    }

    fn must_end_whole(&self) -> bool {
        let has_failed = self.judge().status != Status::Completed;
        self.cut.is_some()
            || matches!(self.exit, Some(Exit::Signal(_)))
            || has_failed && (self.was_signalled || self.plan.fails_whole())
    }

    fn serve_task(&mut self) {
        while let Some(request) = self.task.receive() {
            match request {
                Request::IsLockHeld => self.answer(),
                Request::ReleaseLock => {
                    self.custody = None;
                    self.answer();
                }
                Request::Ended(outcome) => {
                    // Another signal may have made the task look at the clock before we did.
                    if outcome.status == Status::TimedOut {
                        self.cut.get_or_insert(Cut::Timeout);
                        self.time_out();
                    }
                    self.told = Some(outcome);
                }
            }
        }
    }

    fn answer(&self) {
        let _ = self.task.send(&self.custody.as_ref().and_then(Custody::token));
    }

    fn obey_script(&mut self) {
        while let Some(order) = self.script.receive() {
            match order {
                Order::Signal(number) => {
                    self.was_signalled = true;
                    Signal::try_from(number).into_iter().for_each(|signal| self.process.signal_group(signal));
                }
                Order::ExtendLeash(until) => self.leash = self.leash.map(|at| at.max(until)),
                Order::CutLeash => self.kill_now(Cut::LeashRanOut),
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

    /// The first cause counts, and none that comes after the task's own end.
    fn note_cut(&mut self, cut: Cut) {
        if self.told.is_none() && self.exit.is_none() {
            self.cut.get_or_insert(cut);
        }
    }

    fn kill_now(&mut self, cut: Cut) {
        self.note_cut(cut);
        self.kill_at = Some(Nanos::ZERO);
    }

    fn time_out(&mut self) {
        self.note_cut(Cut::Timeout);
        if self.kill_at.is_some() {
            return;
        }
        self.kill_at = Some(Clock::Boot.now() + self.plan.grace);
        if self.cut.is_some() && self.plan.grace > Nanos::ZERO {
            // The channel closes when the task becomes another program.
            let php = self.task.descriptor().map(|_| self.process);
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
        if self.cut == Some(Cut::Timeout) && self.exit.is_none() && self.kill_at != Some(Nanos::ZERO) {
            self.cut = Some(Cut::TimeoutAndGrace);
        }
        if descendants::can_be_listed() {
            descendants::kill_all()
        } else {
            self.process.signal_group(Signal::SIGKILL)
        }
        Some(now + KILL_AGAIN)
    }

    fn judge(&self) -> Outcome {
        let noun = self.plan.body.noun();
        let own = self.told.clone().unwrap_or_else(|| match self.exit {
            Some(Exit::Signal(number)) => {
                Outcome::failed(format!("The {noun} was ended by signal {}", signal::describe(number)))
            }
            Some(Exit::Status(status)) => Outcome::exited(noun, status),
            None => unreachable!("only a run that has ended is judged"),
        });
        let lost = |lease: &str| Outcome::failed(format!("{lease} could not be renewed, so the {noun} was killed"));
        let cut = match (self.cut, self.plan.allowance()) {
            (Some(Cut::Timeout), Some(allowance)) if own.status != Status::TimedOut => {
                Outcome::new(Status::TimedOut, allowance.exceeded(TIMEOUT))
            }
            (Some(Cut::TimeoutAndGrace), Some(allowance)) => Outcome::new(Status::TimedOut, allowance.killed(TIMEOUT)),
            (Some(Cut::LeaseLost), _) => {
                lost(&format!("The lease on the lock {}", self.plan.lock.map(|lock| lock.name()).unwrap_or_default()))
            }
            (Some(Cut::LeashRanOut), _) => lost("The lease"),
            (Some(Cut::Killed), _) => Outcome::failed(format!("The {noun} was killed, as its worker was told to stop")),
            _ => return own,
        };
        Outcome { exit_code: own.exit_code, trace: own.trace, ..cut }
    }
}
