//! The commands that change one task. Each gives a line that says what it has done.

use super::app::App;
use super::failure::{Failure, Result};
use super::text;
use crate::store::Name;

pub type Change = fn(&App, &Name) -> Result<String>;

pub fn trigger(app: &App, task: &Name) -> Result<String> {
    let name = scheduled(app, task)?;
    if !app.scheduler.trigger(task)? {
        return Err(Failure::new(format!("{name} is not a cron task: it runs for the entries that at() gives it")));
    }
    Ok(format!("Triggered {name}.{}", obstacle(app, task)?))
}

pub fn pause(app: &App, task: &Name) -> Result<String> {
    let name = scheduled(app, task)?;
    app.scheduler.change(|store| store.set_paused(task, true))?;
    Ok(format!("Paused {name}."))
}

pub fn resume(app: &App, task: &Name) -> Result<String> {
    app.scheduler.change(|store| store.set_paused(task, false))?;
    Ok(format!("Resumed {}.{}", text::printable(task.bytes()), obstacle(app, task)?))
}

pub fn retry(app: &App, task: &Name) -> Result<String> {
    let name = scheduled(app, task)?;
    if app.scheduler.task(task).is_some_and(|task| task.timetable().is_some()) {
        return Err(Failure::new(format!(
            "{name} is a cron task, which keeps no failed entries. Use trigger to run it"
        )));
    }
    Ok(match app.scheduler.change(|store| store.retry_failed(task))? {
        0 => format!("{name} has no failed entries."),
        1 => format!("1 failed entry of {name} is due again.{}", obstacle(app, task)?),
        count => format!("{count} failed entries of {name} are due again.{}", obstacle(app, task)?),
    })
}

pub fn forget(app: &App, task: &Name) -> Result<String> {
    app.scheduler.change(|store| store.forget(task))?;
    let remark = if app.names.contains(task) { " It is still in the file, so it starts afresh." } else { "" };
    Ok(format!("Forgot {}.{remark}", text::printable(task.bytes())))
}

/// Its name as it is printed, unless the store has no say in when it runs.
fn scheduled(app: &App, task: &Name) -> Result<String> {
    let name = text::printable(task.bytes());
    match app.runs_at_start(task) {
        true => Err(Failure::new(format!("{name} is an @reboot line, which runs only when the daemon starts"))),
        false => Ok(name),
    }
}

/// What keeps it from running now, as a further sentence.
fn obstacle(app: &App, task: &Name) -> Result<&'static str> {
    let summary = app.scheduler.store()?.summary(task)?.unwrap_or_default();
    Ok(match (summary.paused, summary.workers) {
        (true, _) => " It is paused, and waits until it is resumed.",
        (_, 0) => " No worker is alive, so it waits for one.",
        _ => "",
    })
}
