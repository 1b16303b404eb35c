//! The process in which a run's task runs.

use std::cell::RefCell;
use std::env;
use std::rc::Rc;

use super::channel::Channel;
use super::locks::{self, HeldElsewhere};
use super::messages::{Answer, Request};
use super::outcome::{Outcome, Status};
use super::plan::{Body, Plan};
use super::{context, deadline};
use crate::os::process::Forked;
use crate::os::program::Program;
use crate::os::socket::FarEnd;
use crate::os::{self, inherited, signal};
use crate::reactor;
use crate::timer::Nanos;
use crate::zend::child::{Script, ScriptEnd};
use crate::zend::{Result, engine};

const LONGEST_TRACE: usize = 64 << 10;

/// What PHP exits with after a fatal error or an uncaught exception.
const FATAL: i32 = 255;

/// What the task forks or spawns does not get it.
struct ToKeeper(RefCell<Channel<Request, Answer>>);

impl ToKeeper {
    fn ask(&self, request: &Request) -> Answer {
        let mut channel = self.0.borrow_mut();
        channel.send(request).ok().and_then(|()| channel.wait())?
    }
}

impl HeldElsewhere for ToKeeper {
    fn token(&self) -> Option<i64> {
        self.ask(&Request::IsLockHeld)
    }

    fn release(&self) {
        self.ask(&Request::ReleaseLock);
    }
}

/// The task's whole life, which begins with all signals blocked. Returns its exit status.
pub(super) fn main(child: &Forked, plan: &Plan, keeper: FarEnd, timeout_at: Option<Nanos>) -> i32 {
    let Ok(mut channel) = keeper.open().map(Channel::new) else { return FATAL };
    if channel.wait().is_none() {
        return FATAL;
    }
    let keeper = Rc::new(ToKeeper(RefCell::new(channel)));
    let outcome = match plan.body {
        Body::Command(program) => {
            Outcome::failed(format!("The command could not be started: {}", exec(child, program, &keeper)))
        }
        Body::Php(body) => {
            plan.lock.inspect(|lock| lock.hold_through(keeper.clone()));
            run_php(&Script::new(child), plan, timeout_at, body)
        }
    };
    let status = outcome.exit_code.unwrap_or(FATAL);
    // This fails in a process that the task has forked, which comes here too if it ends as a script would.
    let _ = keeper.0.borrow().send(&Request::Ended(outcome));
    locks::end_request();
    status
}

/// Returns only if that fails, with the cause.
fn exec(child: &Forked, program: &Program, keeper: &ToKeeper) -> String {
    // A thread-safe PHP has a working directory of its own.
    let _ = engine::working_directory().map(env::set_current_dir);
    match inherited::close_all_but(child, keeper.0.borrow().descriptor().as_slice()) {
        Ok(()) => program.exec(child),
        Err(error) => format!("/proc/self/fd can't be read: {}", os::describe(&error)),
    }
}

fn run_php(script: &Script, plan: &Plan, timeout_at: Option<Nanos>, body: &dyn Fn() -> Result<()>) -> Outcome {
    let of_task = judge(script.attempt(|| {
        reactor::with(|reactor| reactor.disown());
        script.disown_parent()?;
        deadline::set_for_task(plan.allowance().zip(timeout_at));
        signal::unblock_all();
        context::enter(plan.occurrence.clone())?;
        body()
    }));
    let of_shutdown = judge(script.shut_down());
    let shutdown_decides = of_task.status == Status::Completed
        || of_task.status == Status::Failed && of_shutdown.status == Status::TimedOut;
    if shutdown_decides { of_shutdown } else { of_task }
}

fn judge(end: ScriptEnd) -> Outcome {
    let (outcome, mut trace) = match end {
        ScriptEnd::Returned => return Outcome::exited("task", 0),
        ScriptEnd::Exited(status) => return Outcome::exited("task", status),
        ScriptEnd::Threw { summary, trace } => (Outcome::failed(format!("Uncaught {summary}")), Some(trace)),
        ScriptEnd::Died(error) if deadline::task_timed_out() => (Outcome::new(Status::TimedOut, error), None),
        ScriptEnd::Died(error) => {
            // That is how PHP ends on an exception from a shutdown function, or from a last destructor.
            let trace = error.strip_prefix("Uncaught ").and_then(|rest| rest.rsplit_once("\n  thrown"));
            (Outcome::failed(format!("Fatal error: {error}")), trace.map(|(trace, _)| trace.into()))
        }
    };
    trace.iter_mut().for_each(|trace: &mut Vec<u8>| trace.truncate(LONGEST_TRACE));
    Outcome { exit_code: Some(FATAL), trace, ..outcome }
}
