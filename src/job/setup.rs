//! A keeper's first steps: it forks the task, lets go of what is the script's, and takes the lock.

use std::io;
use std::os::fd::AsFd;

use super::capture::Capture;
use super::channel::Channel;
use super::custody::Custody;
use super::keeper::Keeper;
use super::messages::{News, ToScript, ToTask};
use super::outcome::Outcome;
use super::plan::Plan;
use super::task;
use super::waiter::Waiter;
use crate::os::clock::Clock;
use crate::os::descriptor::Placeholders;
use crate::os::process::{Forked, Process};
use crate::os::signal::{ChildSignalAction, Signal};
use crate::os::socket::{FarEnd, Socket};
use crate::os::tripwire::Tripwire;
use crate::os::{descendants, inherited};
use crate::timer::Nanos;

/// The keeper's whole life, with all signals blocked. Returns its exit status.
pub(super) fn main(keeper: &Forked, plan: &Plan, script: FarEnd) -> i32 {
    let began = Clock::Steady.now();
    let Ok(mut script) = script.open().map(Channel::new) else { return 1 };
    let outcome = perform(keeper, plan, &mut script).unwrap_or_else(|error| Outcome::not_started(&error));
    let outcome = Outcome { duration: Clock::Steady.now() - began, ..outcome };
    script.send(&News::Ended(outcome)).is_err().into()
}

fn perform(keeper: &Forked, plan: &Plan, script: &mut ToScript) -> io::Result<Outcome> {
    let timeout_at = plan.timeout.map(|timeout| Clock::Boot.now() + timeout);
    Placeholders::new()?.keep();
    if !plan.keeps_sockets() {
        inherited::disconnect_sockets_but(keeper, script.descriptor().as_slice())?;
        let _ = script.send(&News::Disconnected);
    }
    let (process, task, capture) = fork_task(plan, timeout_at)?;
    descendants::name_this_keeper();
    let own = [script.descriptor(), task.descriptor(), capture.as_ref().and_then(Capture::descriptor)];
    // Without /proc the keeper holds the script's files open, as the task does.
    let _ = inherited::close_all_but(keeper, &own.into_iter().flatten().collect::<Vec<_>>());
    let _ = inherited::leave_standard_streams(keeper);

    let (_tripwire, waiter) = (Tripwire::new(process)?, Waiter::new(timeout_at.into_iter().chain(plan.leash).min())?);
    let occurrence = plan.occurrence.as_ref().map(|occurrence| occurrence.unix_micros);
    match plan.lock.map(|lock| Custody::take(lock.backend(), process, occurrence)).transpose() {
        Ok(custody) => Ok(Keeper::new(plan, script, (process, task), capture, custody).keep(&waiter, timeout_at)),
        Err(refusal) => {
            process.signal_group(Signal::SIGKILL);
            process.wait();
            Ok(*refusal)
        }
    }
}

/// The task waits for the keeper's first answer. It is forked first, so that the lock can name it.
fn fork_task(plan: &Plan, timeout_at: Option<Nanos>) -> io::Result<(Process, ToTask, Option<Capture>)> {
    descendants::adopt_orphans();
    let scripts_action = ChildSignalAction::replace_with_default();
    let (capture, output) = plan.capture.then(Capture::new).transpose()?.unzip();
    let (near, far) = Socket::pair()?;
    let process = Process::fork(|child| {
        scripts_action.restore();
        if output.is_some_and(|output| inherited::redirect_output(child, output.as_fd()).is_err()) {
            return 255;
        }
        task::main(child, plan, far, timeout_at)
    })?;
    process.lead_group();
    Ok((process, Channel::new(near), capture))
}
