//! Makes the `mexti\Run` that a handler gets.

use super::payload::id_value;
use super::task::Task;
use crate::job::{Occurrence, date_in, script_zone};
use crate::schedule::Attempt;
use crate::zend::{ClassSlot, Object, Result, Value};

pub static RUN_CLASS: ClassSlot = ClassSlot::new();

/// Takes them in the order of the constructor's parameters.
pub fn fill_run(run: &Object, values: [Value; 6]) -> Result<()> {
    let names = ["task", "id", "payload", "due", "attempt", "token"];
    names.iter().zip(&values).try_for_each(|(name, value)| run.assign(RUN_CLASS.get(), name.as_bytes(), value))
}

/// The `DateTimeZone` of a task's due times.
pub(super) fn zone_of(task: &Task) -> Result<Value> {
    task.timetable().map_or_else(script_zone, |timetable| timetable.cron.zone.date(0)?.call("getTimezone", &[]))
}

/// An attempt as PHP code sees it.
#[derive(Clone)]
pub(super) struct Shown {
    pub run: Object,
    pub occurrence: Occurrence,
}

impl Shown {
    pub fn new(task: &Task, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        Self::in_zone(&zone_of(task)?, task, attempt, token, payload)
    }

    /// For a batch, which asks for [`zone_of`] only once.
    pub fn in_zone(zone: &Value, task: &Task, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        let date = date_in(attempt.due, zone.clone())?;
        let (run, number) = (Object::blank(RUN_CLASS.get())?, i64::from(attempt.number));
        fill_run(
            &run,
            [
                task.name.bytes().into(),
                id_value(&attempt.id),
                payload,
                date.clone().into(),
                number.into(),
                token.into(),
            ],
        )?;
        Ok(Self { run, occurrence: Occurrence { unix_micros: attempt.due, date } })
    }
}
