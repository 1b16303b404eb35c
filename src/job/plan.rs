//! What one run is to do.

use super::deadline::Allowance;
use super::locks::Lock;
use super::occurrence::Occurrence;
use crate::os::program::Program;
use crate::timer::Nanos;
use crate::zend::Result;

#[derive(Clone, Copy)]
pub enum Body<'a> {
    /// It is called in the child.
    Php(&'a dyn Fn() -> Result<()>),
    Command(&'a Program),
}

pub struct Plan<'a> {
    pub body: Body<'a>,
    pub lock: Option<&'a Lock>,
    pub timeout: Option<Nanos>,
    /// From the timeout, or a signal that was passed on, until what is left of the run is killed.
    pub grace: Nanos,
    pub capture: bool,
    pub inherit_sockets: bool,
    pub occurrence: Option<Occurrence>,
    /// For a run under a lease that its parent renews: the time, on the boot clock, at which it is
    /// killed unless the parent [extends](super::Leash) that. It is killed too if the parent dies.
    pub leash: Option<Nanos>,
}

impl Body<'_> {
    /// What a message calls it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Php(_) => "task",
            Self::Command(_) => "command",
        }
    }
}

impl Plan<'_> {
    pub(super) fn allowance(&self) -> Option<Allowance> {
        self.timeout.map(|time| Allowance { time, grace: self.grace })
    }

    /// Whether a failure ends what the task leaves behind. A plain PHP task's may be meant to stay.
    pub(super) fn fails_whole(&self) -> bool {
        matches!(self.body, Body::Command(_)) || self.leash.is_some()
    }

    pub(super) fn keeps_sockets(&self) -> bool {
        self.inherit_sockets && matches!(self.body, Body::Php(_))
    }
}
