//! Makes the `mexti\Run` that a handler gets.

use super::payload::id_value;
use super::task::{Task, Timetable};
use crate::job::{Occurrence, date_in, script_zone};
use crate::schedule::time::SECOND;
use crate::schedule::{Attempt, Micros};
use crate::zend::{Class, ClassSlot, Object, Result, Value};

pub static RUN_CLASS: ClassSlot = ClassSlot::new();

/// Takes them in the order of the constructor's parameters.
pub fn fill_run(run: &Object, values: [Value; 6]) -> Result<()> {
    let names = ["task", "id", "payload", "due", "attempt", "token"];
    names.iter().zip(&values).try_for_each(|(name, value)| run.assign(RUN_CLASS.get(), name.as_bytes(), value))
}

/// Makes the due times of a task, which is two fifths of a worker's own work on a short run.
pub(super) struct Dates {
    zone: Value,
    /// In UTC, where setting a timestamp is never ambiguous.
    epoch: Object,
}

impl Dates {
    pub fn of(task: &Task) -> Result<Self> {
        let of_cron = |timetable: &Timetable| timetable.cron.zone.date(0)?.call("getTimezone", &[]);
        let epoch = Object::new(Class::builtin("DateTimeImmutable"), &["@0".into()])?;
        Ok(Self { zone: task.timetable().map_or_else(script_zone, of_cron)?, epoch })
    }

    fn at(&self, time: Micros) -> Result<Object> {
        if time % SECOND != 0 {
            return date_in(time, self.zone.clone());
        }
        let call = |date: &Object, method, argument| -> Result<Object> {
            Ok(date.call(method, &[argument])?.object().expect("PHP's date methods give objects").clone())
        };
        call(&call(&self.epoch, "setTimestamp", (time / SECOND).into())?, "setTimezone", self.zone.clone())
    }
}

/// An attempt as PHP code sees it.
#[derive(Clone)]
pub(super) struct Shown {
    pub run: Object,
    pub occurrence: Occurrence,
}

impl Shown {
    pub fn new(task: &Task, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        Self::with_dates(&Dates::of(task)?, task, attempt, token, payload)
    }

    /// For a batch, whose runs share their [`Dates`].
    pub fn with_dates(dates: &Dates, task: &Task, attempt: &Attempt, token: i64, payload: Value) -> Result<Self> {
        let date = dates.at(attempt.due)?;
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
