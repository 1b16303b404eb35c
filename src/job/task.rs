//! The process in which a run's task runs.

use std::cell::RefCell;
use std::env;
use std::os::fd::BorrowedFd;
use std::rc::Rc;
use std::sync::Arc;

use super::board::Board;
use super::channel::Channel;
use super::context;
use super::deadline::{self, StopMessage, TIMEOUT};
use super::locks::{self, HeldElsewhere};
use super::messages::{Request, ToKeeper};
use super::outcome::{LONGEST_TRACE, Outcome, Status};
use super::plan::{Body, Plan};
use super::serving::Serving;
use super::verdict::Cut;
use crate::os::clock::Clock;
use crate::os::process::Forked;
use crate::os::program::Program;
use crate::os::socket::FarEnd;
use crate::os::{log_queue, signal};
use crate::reactor;
use crate::store::sql::server::close_kept;
use crate::timer::Nanos;
use crate::zend::child::{Life, ScriptEnd};
use crate::zend::engine;

/// What PHP exits with after a fatal error or an uncaught exception.
const FATAL: i32 = 255;

impl HeldElsewhere for ToKeeper {
    fn token(&self) -> Option<i64> {
        self.ask(&Request::IsLockHeld)
    }

    fn release(&self) {
        self.ask(&Request::ReleaseLock);
    }
}

/// What a task has of its keeper.
pub(super) struct Ties<'a> {
    pub keeper: FarEnd,
    pub board: Option<Arc<Board>>,
    /// The end of the output's pipe that the keeper reads.
    pub output: Option<BorrowedFd<'a>>,
    pub timeout_at: Option<Nanos>,
}

/// The task's whole life, which begins with all signals blocked. Returns its exit status.
pub(super) fn main(child: &Forked, plan: &Plan, Ties { keeper, board, output, timeout_at }: Ties) -> i32 {
    let Ok(mut channel) = keeper.open().map(Channel::new) else { return FATAL };
    if channel.wait().is_none() {
        return FATAL;
    }
    let keeper = Rc::new(ToKeeper(RefCell::new(channel)));
    if let Body::Command(program) = plan.body {
        return tell_end(&keeper, exec(child, program));
    }
    plan.lock.inspect(|lock| lock.hold_through(keeper.clone()));
    let enter = || {
        deadline::set_for_task(stop_message(plan, board.clone(), timeout_at));
        signal::unblock_all();
        context::enter(plan.occurrence.clone(), board.clone())
    };
    let life = Life {
        prepare: &|| reactor::with(|reactor| reactor.disown()),
        body: &|| match (plan.body, board.as_deref().zip(output)) {
            (Body::Php(body), _) => enter().and_then(|()| body()),
            (Body::Batches(tray, serve), Some((board, output))) => {
                Serving { tray, serve, keeper: &keeper, board, output }.serve(enter)
            }
            _ => unreachable!("a reused child has a leash, and its output is captured"),
        },
        on_exception: &|exception| Outcome::uncaught(exception, plan.classify),
        judge: &judge,
        conclude: &|of_task, of_shutdown| tell_end(&keeper, combine(of_task, of_shutdown)),
    };
    life.live(child)
}

/// Returns the exit status.
fn tell_end(keeper: &ToKeeper, outcome: Outcome) -> i32 {
    let status = outcome.exit_code.unwrap_or(FATAL);
    // This fails in a process that the task has forked, which comes here too if it ends as a script would.
    keeper.tell(&Request::Ended(outcome));
    locks::end_request();
    close_kept();
    deadline::end_request();
    log_queue::flush_all();
    status
}

/// Returns only if that fails.
fn exec(child: &Forked, program: &Program) -> Outcome {
    // A thread-safe PHP has a working directory of its own.
    let _ = engine::working_directory().map(env::set_current_dir);
    let (step, error) = program.exec(child);
    Outcome::not_begun(&format!("The command could not be started: {step}"), &error)
}

/// What tells the task why its keeper interrupts it, if the keeper can.
fn stop_message(plan: &Plan, board: Option<Arc<Board>>, timeout_at: Option<Nanos>) -> Option<StopMessage> {
    let allowance = plan.allowance();
    (allowance.is_some() || board.is_some()).then_some(Box::new(move || {
        let warning = board.as_ref().and_then(|board| board.warning());
        if warning == Some(Cut::Aborted) {
            return Some("Killed on request".into());
        }
        let is_over = warning.is_some() || timeout_at.is_some_and(|at| Clock::Boot.now() >= at);
        allowance.filter(|_| is_over).map(|allowance| allowance.exceeded(TIMEOUT))
    }))
}

fn combine(of_task: Outcome, of_shutdown: Outcome) -> Outcome {
    let shutdown_decides = of_task.status == Status::Completed
        || of_task.status == Status::Failed && of_shutdown.status == Status::TimedOut;
    if shutdown_decides { of_shutdown } else { of_task }
}

fn judge(end: ScriptEnd<Outcome>) -> Outcome {
    let outcome = match end {
        ScriptEnd::Returned => return Outcome::exited("task", 0),
        ScriptEnd::Exited(status) => return Outcome::exited("task", status),
        ScriptEnd::Threw(outcome) => outcome,
        ScriptEnd::Died(error) if deadline::task_was_stopped() => Outcome::new(Status::TimedOut, error),
        ScriptEnd::Died(error) => {
            // That is how PHP ends on an exception from a shutdown function, or from a last destructor.
            let trace = error.strip_prefix("Uncaught ").and_then(|rest| rest.rsplit_once("\n  thrown"));
            let trace = trace.map(|(trace, _)| trace.bytes().take(LONGEST_TRACE).collect());
            Outcome { trace, ..Outcome::failed(format!("Fatal error: {error}")) }
        }
    };
    Outcome { exit_code: Some(FATAL), ..outcome }
}
