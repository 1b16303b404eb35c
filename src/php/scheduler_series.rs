//! `Scheduler::repeat()`, and the methods whose meaning depends on whether an entry repeats.

use super::cron::as_cron;
use super::scheduler_entries::{Due, payload_at};
use crate::reactor::date::TimeZone;
use crate::schedule::{CatchUp, Editor, Every, Interval, Repetition, Ruled};
use crate::store::{Id, Micros, Name};
use crate::timer::Utc;
use crate::worker::{PhpCalendars, Scheduler, cron_schedule, zone_name};
use crate::zend::{Argument, Call, Function, Result, Value};

/// Days that are early enough in their month for any month to have them, and differ in their weekday.
const PROBES: [i64; 2] = [979_084_800, 979_171_200];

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
    let text =
        Function::named("date_interval_format")?.call(&[interval.clone(), "%y %m %d %h %i %s %f %a %r".into()])?;
    let text = String::from_utf8_lossy(text.bytes().unwrap_or_default()).into_owned();
    let numbers: Vec<i64> = text.split(' ').map_while(|word| word.parse().ok()).collect();
    let every = plain_interval(&numbers).filter(|_| !text.ends_with('-'));
    // One that `diff()` has made has a number of days too, and is never of another kind.
    let can_be_tried = every.is_some() || numbers.iter().all(|&number| number == 0);
    if numbers.len() == 7 && can_be_tried && !adds_plainly(interval, every)? {
        return Err(call.bad_value(
            index,
            "must count only years, months, days and time, unlike \"last day of\" or \"next monday\"",
        ));
    }
    every.ok_or_else(|| call.bad_value(index, "must be from 1 second to 100 years long, with no negative part"))
}

fn plain_interval(numbers: &[i64]) -> Option<Every> {
    let &[years, months, days, hours, minutes, seconds, micros, ..] = numbers else { return None };
    let seconds = hours.saturating_mul(60).saturating_add(minutes).saturating_mul(60).saturating_add(seconds);
    let time = Micros::from_seconds(seconds).saturating_add(Micros(micros));
    Every::new(years.saturating_mul(12).saturating_add(months), days, time)
}

/// No property tells of an interval's kind on every PHP, so it is tried out.
fn adds_plainly(interval: &Value, every: Option<Every>) -> Result<bool> {
    for probe in PROBES {
        let date = Function::named("date_create")?.call(&[format!("@{probe}").as_str().into()])?;
        let sum = Function::named("date_add")?.call(&[date, interval.clone()])?;
        let from = Micros::from_seconds(probe);
        let plain =
            every.map_or(Some(from), |every| Interval { every, from }.next(from, &Utc)).map(Micros::whole_seconds);
        if Function::named("date_timestamp_get")?.call(&[sum])?.int() != plain {
            return Ok(false);
        }
    }
    Ok(true)
}
