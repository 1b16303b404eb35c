//! `Scheduler::repeat()`, and the methods whose meaning depends on whether an entry repeats.

use super::cron::as_cron;
use super::scheduler_entries::{Due, payload_at};
use crate::reactor::date::TimeZone;
use crate::schedule::{CatchUp, Editor, Every, Interval, Repetition, Ruled};
use crate::store::{Id, Micros, Name};
use crate::worker::{PhpCalendars, Scheduler, cron_schedule, zone_name};
use crate::zend::{Argument, Call, Function, Result, Value};

enum Recurrence {
    Cron { expression: String, schedule: String },
    Interval(Every),
}

pub fn repeat(call: &mut Call) -> Result<()> {
    let (task, id, recurrence) = (call.arg(0)?, call.arg(1)?, call.arg(2)?);
    let from = start(call)?;
    let (payload, catch_up) = (payload_at(call, 4)?, call.arg_or(5, CatchUp::Latest)?);
    let (every, zone) = match &recurrence {
        Recurrence::Cron { expression, .. } => (expression.clone(), String::new()),
        Recurrence::Interval(every) => (every.to_string(), zone_name(&zone_of_start(call)?)?),
    };
    let schedule = |from| match &recurrence {
        Recurrence::Cron { schedule, .. } => schedule.clone(),
        &Recurrence::Interval(every) => format!("{zone} {}", Interval { every, from }.text()),
    };
    let wanted = Repetition { every, from, catch_up, payload };
    let occurs = edit(call, &task, &id, |editor| editor.repeat(&wanted, &schedule))?;
    if occurs { Ok(()) } else { Err(call.bad_value(2, "must have an occurrence left")) }
}

pub fn move_entry(call: &mut Call) -> Result<bool> {
    let (task, id, Due(time)) = (call.arg(0)?, call.arg(1)?, call.arg(2)?);
    edit(call, &task, &id, |editor| editor.move_to(time))
}

pub fn retry(call: &mut Call) -> Result<bool> {
    edit(call, &call.arg(0)?, &call.arg(1)?, |editor| editor.retry())
}

fn edit(
    call: &Call,
    task: &Name,
    id: &Id,
    edit: impl FnOnce(Editor<PhpCalendars>) -> Ruled<bool, PhpCalendars>,
) -> Result<bool> {
    let calendars = &PhpCalendars::default();
    Ok(call.this::<Scheduler>().change_entries(task, |store| Ok(edit(Editor { store, task, id, calendars })))??)
}

fn start(call: &Call) -> Result<Option<Micros>> {
    Ok(call.arg_or(3, None)?.map(|Due(from)| from))
}

/// That of `$from` if it is a date, and else the script's.
fn zone_of_start(call: &Call) -> Result<TimeZone> {
    let Some(date) = call.args().get(3).filter(|from| from.object().is_some()) else { return TimeZone::of_script() };
    let zone = Function::named("date_timezone_get")?.call(std::slice::from_ref(date))?;
    TimeZone::parse(&zone, call, 3)?.map_or_else(TimeZone::of_script, Ok)
}

impl Argument<'_> for Recurrence {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        if let Some(cron) = as_cron(value)? {
            return Ok(Some(Self::Cron { expression: cron.text.clone(), schedule: cron_schedule(&cron)? }));
        }
        value.instance_of("DateInterval").map(|_| read_interval(value, call, index).map(Self::Interval)).transpose()
    }
}

fn read_interval(interval: &Value, call: &Call, index: u32) -> Result<Every> {
    let text = Function::named("date_interval_format")?.call(&[interval.clone(), "%y %m %d %h %i %s %f %r".into()])?;
    if names_a_day(interval)? {
        let must = "must count only years, months, days and time, unlike \"last day of\" or \"next monday\"";
        return Err(call.bad_value(index, must));
    }
    plain_interval(&String::from_utf8_lossy(text.bytes().unwrap_or_default()))
        .ok_or_else(|| call.bad_value(index, "must be from 1 second to 100 years long, with no negative part"))
}

/// One that goes backwards has a minus for its last word.
fn plain_interval(text: &str) -> Option<Every> {
    let numbers: Option<Vec<i64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let [years, months, days, hours, minutes, seconds, micros] = numbers?[..] else { return None };
    let seconds = hours.saturating_mul(60).saturating_add(minutes).saturating_mul(60).saturating_add(seconds);
    let time = Micros::from_seconds(seconds).saturating_add(Micros(micros));
    Every::new(years.saturating_mul(12).saturating_add(months), days, time)
}

/// PHP 8.1 has flags for that. Later ones keep only the text that the interval was made from.
fn names_a_day(interval: &Value) -> Result<bool> {
    let field = |array: &Value, key| array.array().and_then(|array| array.get(key));
    let properties = Function::named("get_object_vars")?.call(std::slice::from_ref(interval))?;
    let Some(text) = field(&properties, "date_string") else {
        let flags = ["have_weekday_relative", "have_special_relative", "first_last_day_of"];
        return Ok(flags.into_iter().any(|flag| field(&properties, flag).and_then(|it| it.int()).unwrap_or(0) != 0));
    };
    let relative = field(&Function::named("date_parse")?.call(&[text])?, "relative").unwrap_or_default();
    let keys = ["weekday", "weekdays", "first_day_of_month", "last_day_of_month"];
    Ok(keys.into_iter().any(|key| field(&relative, key).is_some()))
}
