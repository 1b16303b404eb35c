//! `Scheduler::status()`, `history()`, `running()` and `entry()`.

use super::entry::to_entry;
use crate::reactor::date::TimeZone;
use crate::schedule::{Running, TaskStatus};
use crate::store::time::seconds;
use crate::store::{Name, Record, Status};
use crate::worker::Scheduler;
use crate::worker::payload::{array_key, id_value};
use crate::zend::{Array, Call, MapBuilder, Object, Result};

pub fn status(call: &mut Call) -> Result<Array> {
    let status = call.this::<Scheduler>().store()?.status(call.arg_or(0, None::<Name>)?.as_ref())?;
    let mut by_task = MapBuilder::with_room(status.len());
    status.iter().for_each(|(task, summary)| by_task.add(&array_key(task.bytes()), describe_task(summary).into()));
    Ok(by_task.finish())
}

pub fn history(call: &mut Call) -> Result<Array> {
    let task: Option<Name> = call.arg_or(0, None)?;
    let limit = usize::try_from(call.arg_or(1, 20_i64)?).map_err(|_| call.bad_value(1, "must be 0 or more"))?;
    Ok(Array::list(call.this::<Scheduler>().store()?.latest_runs(task.as_ref(), limit)?.iter().map(describe_run)))
}

pub fn running(call: &mut Call) -> Result<Array> {
    let task: Option<Name> = call.arg_or(0, None)?;
    Ok(Array::list(call.this::<Scheduler>().store()?.running(task.as_ref())?.iter().map(describe_running)))
}

pub fn entry(call: &mut Call) -> Result<Option<Object>> {
    let (task, id) = (call.arg(0)?, call.arg(1)?);
    let stored = call.this::<Scheduler>().store()?.entry(&task, &id)?;
    stored.map(|stored| to_entry(&task, &stored, &TimeZone::of_script()?)).transpose()
}

fn describe_running(run: &Running) -> Array {
    Array::map([
        ("task", run.task.bytes().into()),
        ("id", id_value(&run.attempt.id)),
        ("due", seconds(run.attempt.due).into()),
        ("attempt", i64::from(run.attempt.number).into()),
        ("host", run.host.as_str().into()),
        ("pid", run.pid.map(i64::from).into()),
        ("startedAt", seconds(run.started_at).into()),
        ("output", run.output.as_deref().into()),
    ])
}

fn describe_task(TaskStatus { summary, is_stuck }: &TaskStatus) -> Array {
    let totals = Status::ALL.map(|status| (status.name(), summary.totals[status as usize].into()));
    Array::map([
        ("waiting", summary.waiting.into()),
        ("overdue", summary.overdue.into()),
        ("running", summary.running.into()),
        ("failed", summary.failed.into()),
        ("paused", summary.paused.into()),
        ("next", summary.next.map(seconds).into()),
        ("workers", summary.workers.into()),
        ("lastSuccess", summary.last_success.map(seconds).into()),
        ("totals", Array::map(totals).into()),
        ("stuck", (*is_stuck).into()),
        ("missed", summary.missed.into()),
    ])
}

fn describe_run((task, Record { attempt, ending }): &(Name, Record)) -> Array {
    Array::map([
        ("task", task.bytes().into()),
        ("id", id_value(&attempt.id)),
        ("due", seconds(attempt.due).into()),
        ("attempt", i64::from(attempt.number).into()),
        ("host", ending.host.as_str().into()),
        ("startedAt", seconds(ending.started_at).into()),
        ("seconds", seconds(ending.duration).into()),
        ("status", ending.status.name().into()),
        ("reason", ending.reason.as_deref().into()),
        ("output", ending.output.as_deref().into()),
    ])
}
