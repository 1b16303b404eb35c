//! The commands that change one task. Each gives a line that says what it has done.

use super::app::App;
use super::failure::{Failure, Result};
use super::text;
use crate::schedule::Editor;
use crate::store::{EntryState, Id, Name};
use crate::worker::PhpCalendars;
use crate::zend::Throw;

pub fn trigger(app: &App, task: &Name) -> Result<String> {
    let name = app.scheduled(task)?;
    if !app.scheduler.trigger(task)? {
        return Err(Failure::new(format!("{name} is not a cron task: it runs for the entries that at() gives it")));
    }
    Ok(format!("Triggered {name}.{}", obstacle(app, task)?))
}

pub fn pause(app: &App, task: &Name) -> Result<String> {
    let name = app.scheduled(task)?;
    app.scheduler.change(|store| store.set_paused(task, true))?;
    Ok(format!("Paused {name}."))
}

pub fn resume(app: &App, task: &Name) -> Result<String> {
    app.scheduler.change(|store| store.set_paused(task, false))?;
    Ok(format!("Resumed {}.{}", text::printable(task.bytes()), obstacle(app, task)?))
}

pub fn retry(app: &App, task: &Name, id: Option<&Id>) -> Result<String> {
    let name = app.with_entries(task)?;
    let Some(id) = id else { return retry_failed(app, task, &name) };
    let (store, calendars, entry) = (app.scheduler.store()?, &PhpCalendars::default(), entry_name(&name, id));
    if (Editor { store: &*store, task, id, calendars }).retry().map_err(Throw::from)? {
        return Ok(format!("The {entry} is due now.{}", obstacle(app, task)?));
    }
    Err(Failure::new(match store.entry(task, id)?.map(|entry| entry.state) {
        None => format!("There is no {entry}"),
        Some(EntryState::Running) => format!("The {entry} is running"),
        Some(_) => format!("The {entry} has a rule that this release can't read"),
    }))
}

fn retry_failed(app: &App, task: &Name, name: &str) -> Result<String> {
    Ok(match app.scheduler.change(|store| store.retry_failed(task))? {
        0 => format!("{name} has no failed entries."),
        1 => format!("1 failed entry of {name} is due again.{}", obstacle(app, task)?),
        count => format!("{count} failed entries of {name} are due again.{}", obstacle(app, task)?),
    })
}

pub fn cancel(app: &App, task: &Name, id: &Id) -> Result<String> {
    let entry = entry_name(&app.with_entries(task)?, id);
    match app.scheduler.change(|store| store.cancel(task, id))? {
        true => Ok(format!("Cancelled the {entry}.")),
        false => Err(Failure::new(format!("There is no {entry}"))),
    }
}

fn entry_name(task: &str, id: &Id) -> String {
    format!("entry {} of {task}", text::quoted(id.given().unwrap_or_default()))
}

pub fn forget(app: &App, task: &Name) -> Result<String> {
    app.scheduler.change(|store| store.forget(task))?;
    let remark = if app.names.contains(task) { " It is still in the file, so it starts afresh." } else { "" };
    Ok(format!("Forgot {}.{remark}", text::printable(task.bytes())))
}

/// What keeps it from running now, as a further sentence.
fn obstacle(app: &App, task: &Name) -> Result<&'static str> {
    let summary = app.summary(task)?;
    Ok(match (summary.paused, summary.workers) {
        (true, _) => " It is paused, and waits until it is resumed.",
        (_, 0) => " No worker is alive, so it waits for one.",
        _ => "",
    })
}
