//! The keeper while its task runs: it keeps the time, and passes messages between the script and the task.

use super::capture::Capture;
use super::custody::Custody;
use super::messages::{BatchNews, News, Order, Request, ToScript};
use super::outcome::{Outcome, Status};
use super::relay::{self, Relay};
use super::tray::Cursor;
use super::verdict::Cut;
use super::waiter::Waiter;
use super::ward::Ward;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::os::signal::Signal;

/// Times are on the boot clock.
pub(super) struct Keeper<'a> {
    script: &'a mut ToScript,
    task: Ward<'a>,
    custody: Option<Custody>,
    relay: Relay,
    /// Whose leash is obeyed. A single run is batch 0, and a reused child that is idle has none.
    batch: Option<u32>,
    leash: Option<Nanos>,
    /// For a reused child, no run's timeout comes earlier.
    timeout_at: Option<Nanos>,
    /// The end of the time that a reused child has to shut down.
    gone_by: Option<Nanos>,
}

impl<'a> Keeper<'a> {
    pub fn new(script: &'a mut ToScript, task: Ward<'a>, custody: Option<Custody>, timeout_at: Option<Nanos>) -> Self {
        let (batch, leash) = (task.plan.tray().is_none().then_some(0), task.plan.leash);
        Self { script, task, custody, relay: Relay::default(), batch, leash, timeout_at, gone_by: None }
    }

    /// Lets the task begin, and returns when the run is over and its lock is free.
    pub fn keep(mut self, waiter: &Waiter) -> Outcome {
        self.obey_script();
        self.check_limits();
        if self.task.seen.cut.is_some() {
            self.task.kill_at = Some(Nanos::ZERO);
        } else if self.task.plan.tray().is_none() {
            waiter.wake_at(self.next_limit());
            self.answer();
        }
        while self.look() {
            self.check_timeout();
            self.check_limits();
            let (kill_at, relay_at) = (self.task.kill_if_due(), self.relay.pass_on(&mut self.task, self.script));
            let output = self.task.capture.as_ref().and_then(Capture::descriptor);
            waiter.wake_at([self.next_limit(), kill_at, relay_at].into_iter().flatten().min());
            waiter.wait([self.script.descriptor(), self.task.channel.descriptor(), output]);
        }
        self.finish()
    }

    fn finish(mut self) -> Outcome {
        drop(self.custody);
        let (output, plan) = (self.relay.end_run(&mut self.task, self.script), self.task.plan);
        self.task.capture.into_iter().for_each(Capture::discard_rest);
        if let Some((tray, Some(run))) = plan.tray().map(|tray| (tray, tray.cursor().running())) {
            tray.note_end(run, Clock::Boot.now());
        }
        Outcome { output, ..self.task.seen.judge(plan) }
    }

    /// Takes in what has happened. Returns false once there is nothing left to wait for.
    fn look(&mut self) -> bool {
        let any_left = self.task.reap();
        self.serve_task();
        self.obey_script();
        relay::read(&mut self.task);
        self.task.seen.exit.is_none() || any_left && self.task.ends_rest()
    }

    fn serve_task(&mut self) {
        while let Some(request) = self.task.channel.receive() {
            match request {
                Request::IsLockHeld => self.answer(),
                Request::ReleaseLock => {
                    self.custody = None;
                    self.answer();
                }
                Request::TakeOutput => self.take_output(),
                Request::Idle => self.end_batch(false),
                Request::Retires => self.end_batch(true),
                Request::Ended(outcome) => {
                    // Another signal may have made the task look at the clock before we did.
                    if outcome.status == Status::TimedOut {
                        self.task.seen.cut.get_or_insert(Cut::Timeout);
                        self.task.warn(Cut::Timeout);
                    }
                    self.task.seen.told = Some(outcome);
                }
            }
        }
    }

    fn answer(&mut self) {
        let _ = self.task.channel.send(&self.custody.as_ref().and_then(Custody::token));
    }

    fn obey_script(&mut self) {
        while let Some((batch, order)) = self.script.receive() {
            match order {
                Order::Signal(number) => Signal::try_from(number).into_iter().for_each(|it| self.task.pass_on(it)),
                Order::Kill => self.task.kill_now(Cut::Killed),
                Order::Begin(leash) => self.begin_batch(batch, leash),
                Order::Retire => self.retire(),
                _ if self.batch != Some(batch) => {}
                Order::ExtendLeash(until) => self.leash = self.leash.map(|at| at.max(until)),
                Order::CutLeash => self.task.kill_now(Cut::LeashRanOut),
                Order::Abort => self.warn_if(Cut::Aborted, |cursor| cursor.is_running && cursor.begun == cursor.limit),
            }
        }
    }

    /// A reused child is warned only while the run that is meant is under way.
    fn warn_if(&mut self, cut: Cut, is_meant: impl Fn(Cursor) -> bool) {
        if self.task.plan.tray().is_none_or(|tray| tray.stop_if(is_meant)) {
            self.task.warn(cut);
        }
    }

    fn check_timeout(&mut self) {
        let (plan, now) = (self.task.plan, Clock::Boot.now());
        let Some(timeout) = self.timeout_at.take_if(|at| now >= *at).and(plan.timeout) else { return };
        let timeout_at = |cursor: Cursor| Some(plan.tray()?.started_at(cursor.running()?) + timeout);
        self.warn_if(Cut::Timeout, |cursor| timeout_at(cursor).is_some_and(|at| now >= at));
        let cursor = plan.tray().map(|tray| tray.cursor()).filter(|cursor| !cursor.is_stopped && self.batch.is_some());
        self.timeout_at = cursor.map(|cursor| timeout_at(cursor).unwrap_or(now + timeout));
    }

    fn check_limits(&mut self) {
        let has_come = |limit: Nanos| Clock::Boot.now() >= limit;
        if self.custody.as_ref().and_then(Custody::limit).is_some_and(has_come) {
            self.task.kill_now(Cut::LeaseLost);
        }
        if self.leash.is_some_and(has_come) || self.task.plan.leash.is_some() && self.script.descriptor().is_none() {
            self.task.kill_now(Cut::LeashRanOut);
        }
        if self.gone_by.is_some_and(has_come) {
            self.task.kill_now(Cut::SlowShutdown);
        }
    }

    /// A limit that has run out is no reason to wake again at once.
    fn next_limit(&self) -> Option<Nanos> {
        let limits = [self.leash, self.custody.as_ref().and_then(Custody::limit), self.gone_by];
        limits.into_iter().filter(|_| !self.task.is_being_killed()).chain([self.timeout_at]).flatten().min()
    }

    /// A child that is on its way out begins nothing, and so is blamed for nothing.
    fn begin_batch(&mut self, batch: u32, leash: Nanos) {
        let (plan, now) = (self.task.plan, Clock::Boot.now());
        let is_fit =
            self.task.seen.exit.is_none() && self.task.kill_at.is_none() && self.task.channel.descriptor().is_some();
        if is_fit && now >= leash {
            self.script.post(&News::Batch(BatchNews::Over { retires: false }));
        } else if is_fit && plan.tray().and_then(|tray| tray.begin(now)).is_some() {
            (self.batch, self.leash, self.timeout_at) = (Some(batch), Some(leash), plan.timeout.map(|it| now + it));
            self.answer();
        }
    }

    fn take_output(&mut self) {
        let run = self.task.plan.tray().and_then(|tray| tray.cursor().running());
        if let Some((run, output)) = run.zip(self.relay.end_run(&mut self.task, self.script)) {
            self.script.post(&News::Batch(BatchNews::Output(run, output)));
        }
        self.answer();
    }

    fn end_batch(&mut self, retires: bool) {
        (self.batch, self.leash, self.timeout_at) = (None, None, None);
        self.gone_by = retires.then(|| Clock::Boot.now() + self.task.plan.grace);
        self.script.post(&News::Batch(BatchNews::Over { retires }));
    }

    /// An answer with no run to begin ends an idle child.
    fn retire(&mut self) {
        self.gone_by = Some(Clock::Boot.now() + self.task.plan.grace);
        self.answer();
    }
}
