//! What one run is to do.

use super::deadline::Allowance;
use super::locks::Lock;
use super::occurrence::Occurrence;
use super::outcome::Classifier;
use super::tray::Tray;
use crate::os::program::Program;
use crate::timer::Nanos;
use crate::zend::Result;

#[derive(Clone, Copy)]
pub enum Body<'a> {
    /// It is called in the child.
    Php(&'a dyn Fn() -> Result<()>),
    Command(&'a Program),
    /// Of a [reused child](super::ReusedChild).
    Batches(&'a Tray, Serve<'a>),
}

/// Carries out one run from its input. False refuses the input.
pub type Serve<'a> = &'a dyn Fn(&[u8]) -> Result<bool>;

pub struct Plan<'a> {
    pub body: Body<'a>,
    /// What `ps` shows beside the keeper.
    pub name: &'a str,
    pub lock: Option<&'a Lock>,
    pub timeout: Option<Nanos>,
    /// From the timeout, or a signal that was passed on, until what is left of the run is killed.
    pub grace: Nanos,
    pub capture: bool,
    /// With `capture`: whether there are [lines to take](super::Run::take_lines) while it runs.
    pub wants_lines: bool,
    pub classify: Classifier,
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
            Self::Php(_) | Self::Batches(..) => "task",
            Self::Command(_) => "command",
        }
    }
}

impl<'a> Plan<'a> {
    /// Of a run with no limits, whose output is captured.
    pub fn new(body: Body<'a>) -> Self {
        Self {
            body,
            name: "",
            lock: None,
            timeout: None,
            grace: Nanos::ZERO,
            capture: true,
            wants_lines: false,
            classify: |_| None,
            inherit_sockets: false,
            occurrence: None,
            leash: None,
        }
    }

    pub(super) fn tray(&self) -> Option<&'a Tray> {
        if let Body::Batches(tray, _) = self.body { Some(tray) } else { None }
    }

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
