//! A task as a script defines it.

use std::sync::Arc;

use crate::reactor::cron::Cron;
use crate::reactor::date::TimeZone;
use crate::schedule::{Calendar, Policy};
use crate::store::{CronDefinition, Micros, Name};
use crate::timer::Nanos;
use crate::zend::{Result, Throw};

pub struct Task {
    pub name: Name,
    pub policy: Arc<Policy>,
    pub timeout: Option<Nanos>,
    pub mode: Mode,
}

pub enum Mode {
    /// So many runs at once, each in a child.
    Forked(usize),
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
        let zone = cron.zone.name()?;
        Ok(Self { text: format!("{} {}", String::from_utf8_lossy(zone.bytes().unwrap_or_default()), cron.text), cron })
    }

    /// One that another worker has stored. `None` if this PHP or this release can't read it.
    pub(super) fn stored(text: &str, now: Micros) -> Result<Option<Self>> {
        let (zone, expression) = text.split_once(' ').unwrap_or_default();
        let Some(zone) = TimeZone::named(zone)? else { return Ok(None) };
        match Cron::parse(expression, Some(zone), now.whole_seconds()) {
            Ok((cron, _)) => Ok(Some(Self { cron, text: text.into() })),
            Err(throw) => throw.catch().map(|_| None),
        }
    }

    pub(super) fn definition(&self, since: Micros) -> Result<CronDefinition> {
        // One whose years are over is looked at once, and then has no entry.
        Ok(CronDefinition { schedule: self.text.clone(), since, first: self.next(since)?.unwrap_or(since) })
    }
}

impl Calendar for Timetable {
    type Error = Throw;

    fn next(&self, after: Micros) -> Result<Option<Micros>> {
        Ok(self.cron.next(after.whole_seconds())?.map(Micros::from_seconds))
    }

    fn count(&self, after: Micros, until: Micros) -> Result<i64> {
        Calendar::count(&self.cron, after, until)
    }

    fn previous(&self, at_or_before: Micros) -> Result<Option<Micros>> {
        Ok(self.cron.previous(at_or_before.whole_seconds())?.map(Micros::from_seconds))
    }
}
