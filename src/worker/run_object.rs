//! Makes the `mexti\Run` that a handler gets.

use super::calendars::PhpCalendars;
use super::payload::{self, id_value};
use super::task::Task;
use super::tenure::Tenure;
use crate::job::Occurrence;
use crate::reactor::date::TimeZone;
use crate::store::{Attempt, Name};
use crate::zend::{ClassSlot, Object, Result, Value};

pub static RUN_CLASS: ClassSlot = ClassSlot::new();

/// Takes them in the order of the constructor's parameters.
pub fn fill_run(run: &Object, values: [Value; 6]) -> Result<()> {
    let names = ["task", "id", "payload", "due", "attempt", "token"];
    names.iter().zip(&values).try_for_each(|(name, value)| run.assign(RUN_CLASS.get(), name.as_bytes(), value))
}

/// The zone of a task's due times.
pub(super) fn zone_of(task: &Task) -> Result<TimeZone> {
    task.timetable().map_or_else(TimeZone::of_script, |timetable| Ok(timetable.cron.zone.clone()))
}

/// The zone in which the attempt that has begun repeats. `None` for a single entry and for a cron task.
pub(super) fn zone_of_series(tenure: &Tenure, calendars: &PhpCalendars) -> Result<Option<TimeZone>> {
    tenure.with_batch(|batch| batch.schedule().map(String::from)).map_or(Ok(None), |schedule| calendars.zone(&schedule))
}

/// What it takes to show an attempt later.
#[derive(Clone, Default)]
pub struct Packed {
    pub payload: Vec<u8>,
    /// Of an entry that repeats.
    pub schedule: Option<String>,
}

/// An attempt as PHP code sees it.
#[derive(Clone)]
pub(super) struct Shown {
    pub run: Object,
    pub occurrence: Occurrence,
}

impl Shown {
    pub fn new(task: &Task, attempt: &Attempt, token: i64, packed: &Packed) -> Result<Self> {
        let own_zone = packed.schedule.as_ref().map_or(Ok(None), |schedule| PhpCalendars::default().zone(schedule))?;
        let zone = own_zone.map_or_else(|| zone_of(task), Ok)?;
        Self::in_zone(&zone, &task.name, attempt, token, payload::unpack(&packed.payload).unwrap_or_default())
    }

    /// For a batch, whose runs share their zone: making dates is much of a worker's own work on a short run.
    pub fn in_zone(zone: &TimeZone, task: &Name, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        let date = zone.exact_date(attempt.due.0)?;
        let (run, number) = (Object::blank(RUN_CLASS.get())?, i64::from(attempt.number));
        fill_run(
            &run,
            [task.bytes().into(), id_value(&attempt.id), payload, date.clone().into(), number.into(), token.into()],
        )?;
        Ok(Self { run, occurrence: Occurrence { unix_micros: attempt.due.0, date } })
    }
}
