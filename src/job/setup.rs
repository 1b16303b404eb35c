//! A keeper's first steps: it forks the task, lets go of what is the script's, and takes the lock.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use super::board::Board;
use super::capture::Capture;
use super::channel::Channel;
use super::custody::Custody;
use super::keeper::Keeper;
use super::messages::{News, ToScript};
use super::outcome::Outcome;
use super::plan::Plan;
use super::task::{self, Ties};
use super::verdict::Evidence;
use super::waiter::Waiter;
use super::ward::Ward;
use crate::os::clock::Clock;
use crate::os::descendants::SpareDescriptor;
use crate::os::descriptor::Placeholders;
use crate::os::process::{Forked, Process};
use crate::os::signal::{ChildSignalAction, Signal};
use crate::os::socket::{FarEnd, Socket};
use crate::os::tripwire::Tripwire;
use crate::os::{descendants, inherited};
use crate::timer::Nanos;

/// The keeper's whole life, with all signals blocked. Returns its exit status.
pub(super) fn main(keeper: &Forked, plan: &Plan, board: Option<&Arc<Board>>, script: FarEnd) -> i32 {
    let began = Clock::Steady.now();
    let Ok(mut script) = script.open().map(Channel::new) else { return 1 };
    let outcome = perform(keeper, plan, board, &mut script).unwrap_or_else(|error| Outcome::not_started(&error));
    let outcome = Outcome { duration: Clock::Steady.now() - began, ..outcome };
    script.send(&News::Ended(outcome)).is_err().into()
}

fn perform(keeper: &Forked, plan: &Plan, board: Option<&Arc<Board>>, script: &mut ToScript) -> io::Result<Outcome> {
    let timeout_at = plan.timeout.filter(|_| plan.tray().is_none()).map(|timeout| Clock::Boot.now() + timeout);
    Placeholders::new()?.keep();
    if !plan.keeps_sockets() {
        inherited::disconnect_sockets_but(keeper, script.descriptor().as_slice())?;
        let _ = script.send(&News::Disconnected);
    }
    let task = fork_task(plan, board, timeout_at)?;
    let process = task.process;
    let call_off = || _ = (process.signal_group(Signal::SIGKILL), process.wait());
    board.inspect(|board| board.set_pid(process.id()));
    let (_tripwire, waiter, spare) = settle_in(keeper, plan, script, &task, timeout_at).inspect_err(|_| call_off())?;
    let occurrence = plan.occurrence.as_ref().map(|occurrence| occurrence.unix_micros);
    match plan.lock.map(|lock| Custody::take(lock.backend(), process, occurrence)).transpose() {
        Ok(custody) => {
            drop(spare);
            Ok(Keeper::new(script, task, custody, timeout_at).keep(&waiter))
        }
        Err(refusal) => {
            call_off();
            Ok(*refusal)
        }
    }
}

/// The task waits for the keeper's first answer. It is forked first, so that the lock can name it.
fn fork_task<'a>(plan: &'a Plan, board: Option<&'a Arc<Board>>, timeout_at: Option<Nanos>) -> io::Result<Ward<'a>> {
    descendants::adopt_orphans();
    let scripts_action = ChildSignalAction::replace_with_default();
    let (capture, output) = plan.capture.then(|| Capture::new(plan.wants_lines)).transpose()?.unzip();
    let (near, far) = Socket::pair()?;
    let process = Process::fork(|child| {
        scripts_action.restore();
        if output.is_some_and(|output| inherited::redirect_output(child, output.as_fd()).is_err()) {
            return 255;
        }
        let output = capture.as_ref().and_then(Capture::descriptor);
        task::main(child, plan, Ties { keeper: far, board: board.cloned(), output, timeout_at })
    })?;
    process.lead_group();
    let (board, channel) = (board.map(Arc::as_ref), Channel::new(near));
    Ok(Ward { plan, board, process, channel, capture, seen: Evidence::default(), kill_at: None })
}

/// This process stops being a copy of the script.
fn settle_in(
    keeper: &Forked,
    plan: &Plan,
    script: &ToScript,
    task: &Ward,
    timeout_at: Option<Nanos>,
) -> io::Result<(Tripwire, Waiter, SpareDescriptor)> {
    descendants::name_this_keeper(keeper, plan.name);
    let own = [script.descriptor(), task.channel.descriptor(), task.capture.as_ref().and_then(Capture::descriptor)];
    let _ = inherited::let_go_of_all_but(keeper, &own.into_iter().flatten().collect::<Vec<_>>());
    let first_limit = timeout_at.into_iter().chain(plan.leash).min();
    Ok((Tripwire::new(task.process)?, Waiter::new(first_limit)?, SpareDescriptor::new()?))
}
