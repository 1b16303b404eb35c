//! How a keeper judges a run from what it has seen of its end.

use super::deadline::TIMEOUT;
use super::outcome::{Outcome, Remark, Status};
use super::plan::Plan;
use crate::os::process::Exit;
use crate::os::signal;

/// Why the keeper has cut a run short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    Timeout,
    TimeoutAndGrace,
    Aborted,
    LeaseLost,
    LeashRanOut,
    Killed,
    SlowShutdown,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// What the task has said of its end, and what the kernel says.
    pub told: Option<Outcome>,
    pub exit: Option<Exit>,
    pub cut: Option<Cut>,
    /// The script has had a signal passed on.
    pub was_signalled: bool,
}

impl Evidence {
    /// The first cause counts, and none that comes after the task's own end.
    pub fn note_cut(&mut self, cut: Cut) {
        if self.told.is_none() && self.exit.is_none() {
            self.cut.get_or_insert(cut);
        }
    }

    /// For a run that has ended.
    pub fn judge(&self, plan: &Plan) -> Outcome {
        let noun = plan.body.noun();
        let own = self.told.clone().unwrap_or_else(|| match self.exit {
            Some(Exit::Signal(number)) => {
                Outcome::failed(format!("The {noun} was ended by signal {}", signal::describe(number)))
            }
            Some(Exit::Status(status)) => Outcome::exited(noun, status),
            None => unreachable!("only a run that has ended is judged"),
        });
        let lost = |lease: &str| Outcome::failed(format!("{lease} could not be renewed, so the {noun} was killed"));
        let cut = match (self.cut, plan.allowance()) {
            (Some(Cut::Timeout), Some(allowance)) if own.status != Status::TimedOut => {
                Outcome::new(Status::TimedOut, allowance.exceeded(TIMEOUT))
            }
            (Some(Cut::TimeoutAndGrace), Some(allowance)) => Outcome::new(Status::TimedOut, allowance.killed(TIMEOUT)),
            (Some(Cut::Aborted), _) => Outcome {
                remark: Some(Remark::KilledOnRequest),
                ..Outcome::failed(format!("The {noun} was killed on request"))
            },
            (Some(Cut::LeaseLost), _) => {
                lost(&format!("The lease on the lock {}", plan.lock.map(|lock| lock.name()).unwrap_or_default()))
            }
            (Some(Cut::LeashRanOut), _) => lost("The lease"),
            (Some(Cut::Killed), _) => Outcome::failed(format!("The {noun} was killed, as its worker was told to stop")),
            (Some(Cut::SlowShutdown), _) => Outcome::failed("It was killed, as it took too long to shut down"),
            _ => return own,
        };
        Outcome { exit_code: own.exit_code, trace: own.trace, ..cut }
    }
}
