//! A task as a script defines it.

use std::sync::Arc;

use super::calendars::cron_schedule;
use crate::reactor::cron::Cron;
use crate::schedule::Policy;
use crate::store::Name;
use crate::timer::Nanos;
use crate::zend::Result;

pub struct Task {
    pub name: Name,
    pub policy: Arc<Policy>,
    pub timeout: Option<Nanos>,
    pub mode: Mode,
}

pub enum Mode {
    /// So many runs at once, each in a child.
    Forked(usize),
    /// So many children at once, each of which takes so many runs.
    Reused {
        concurrency: usize,
        runs: usize,
    },
    /// In the worker itself, in batches.
    InProcess,
    Cron(Timetable),
}

impl Task {
    pub fn timetable(&self) -> Option<&Timetable> {
        if let Mode::Cron(timetable) = &self.mode { Some(timetable) } else { None }
    }
}

/// A cron expression in its zone.
pub struct Timetable {
    pub cron: Cron,
    /// As a store keeps it: the zone's name, a space and the expression.
    pub(super) text: String,
}

impl Timetable {
    pub fn new(cron: Cron) -> Result<Self> {
        Ok(Self { text: cron_schedule(&cron)?, cron })
    }
}
