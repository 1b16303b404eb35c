//! Makes the `mexti\Run` that a handler gets.

use super::payload::id_value;
use super::task::Task;
use crate::job::{Occurrence, date_at};
use crate::schedule::Attempt;
use crate::zend::{ClassSlot, Object, Result, Value};

pub static RUN_CLASS: ClassSlot = ClassSlot::new();

/// Takes them in the order of the constructor's parameters.
pub fn fill_run(run: &Object, values: [Value; 6]) -> Result<()> {
    let names = ["task", "id", "payload", "due", "attempt", "token"];
    names.iter().zip(&values).try_for_each(|(name, value)| run.assign(RUN_CLASS.get(), name.as_bytes(), value))
}

/// An attempt as PHP code sees it.
#[derive(Clone)]
pub(super) struct Shown {
    pub run: Object,
    pub occurrence: Occurrence,
}

impl Shown {
    pub fn new(task: &Task, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        let mut date = date_at(attempt.due)?;
        if let Some(timetable) = task.timetable() {
            let zone = timetable.cron.zone.date(0)?.call("getTimezone", &[])?;
            date = date.call("setTimezone", &[zone])?.object().expect("PHP's date methods give objects").clone();
        }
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
