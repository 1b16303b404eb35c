//! A task and its processes, as their keeper has them: it sees them end, and ends them if it must.
//! Times are on the boot clock.

use super::board::Board;
use super::capture::Capture;
use super::messages::ToTask;
use super::outcome::Status;
use super::plan::Plan;
use super::verdict::{Cut, Evidence};
use crate::os::clock::Clock;
use crate::os::process::{self, Exit, Process};
use crate::os::signal::{self, Signal};
use crate::os::{Nanos, descendants};

/// How often the keeper kills again what has not died yet.
const KILL_AGAIN: Nanos = Nanos::from_millis(20);

pub(super) struct Ward<'a> {
    pub plan: &'a Plan<'a>,
    pub board: Option<&'a Board>,
    pub process: Process,
    pub channel: ToTask,
    pub capture: Option<Capture>,
    pub seen: Evidence,
    /// From then on, all that is left of the run is killed.
    pub kill_at: Option<Nanos>,
}

impl Ward<'_> {
    /// Returns whether any process is left.
    pub fn reap(&mut self) -> bool {
        process::reap_children(|child, exit| {
            self.seen.exit = self.seen.exit.or((child == self.process).then_some(exit))
        })
    }

    /// For a task that has exited: whether to wait for the processes that it has left, which are then killed.
    pub fn ends_rest(&mut self) -> bool {
        if !self.must_end_whole() {
            return false;
        }
        if !descendants::can_be_listed() {
            self.process.signal_group(Signal::SIGKILL);
            return false;
        }
        // The other processes got the script's signal too, and may be cleaning up.
        let grace = if self.seen.was_signalled { self.plan.grace } else { Nanos::ZERO };
        self.kill_at.get_or_insert(Clock::Boot.now() + grace);
        true
    }

    fn must_end_whole(&self) -> bool {
        let has_failed = self.seen.judge(self.plan).status != Status::Completed;
        self.seen.cut.is_some()
            || matches!(self.seen.exit, Some(Exit::Signal(_)))
            || has_failed && (self.seen.was_signalled || self.plan.fails_whole())
    }

    pub fn pass_on(&mut self, signal: Signal) {
        self.seen.was_signalled = true;
        self.process.signal_group(signal);
    }

    pub fn kill_now(&mut self, cut: Cut) {
        self.plan.tray().inspect(|tray| _ = tray.stop_if(|_| true));
        self.seen.note_cut(cut);
        self.kill_at = Some(Nanos::ZERO);
    }

    pub fn is_being_killed(&self) -> bool {
        self.kill_at == Some(Nanos::ZERO)
    }

    /// Signals the run, and kills it after the grace.
    pub fn warn(&mut self, cut: Cut) {
        self.seen.note_cut(cut);
        if self.kill_at.is_some() {
            return;
        }
        self.kill_at = Some(Clock::Boot.now() + self.plan.grace);
        if self.seen.cut.is_some() && self.plan.grace > Nanos::ZERO {
            self.board.inspect(|board| board.set_warning(cut));
            // The channel closes when the task becomes another program.
            let php = self.channel.descriptor().map(|_| self.process);
            php.inspect(|task| task.signal_main_thread(signal::deadline_signal()));
            descendants::terminate(php);
        }
    }

    /// Returns when to kill next.
    pub fn kill_if_due(&mut self) -> Option<Nanos> {
        let now = Clock::Boot.now();
        if now < self.kill_at? {
            return self.kill_at;
        }
        if self.seen.cut == Some(Cut::Timeout) && self.seen.exit.is_none() && !self.is_being_killed() {
            self.seen.cut = Some(Cut::TimeoutAndGrace);
        }
        if descendants::can_be_listed() {
            descendants::kill_all()
        } else {
            self.process.signal_group(Signal::SIGKILL)
        }
        Some(now + KILL_AGAIN)
    }
}
