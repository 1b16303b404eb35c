//! `mexti history`.

use std::ffi::OsStr;

use serde_json::json;

use super::app::App;
use super::arguments::{Filter, Format};
use super::failure::Result;
use super::text;
use crate::store::time::seconds;
use crate::store::{Name, Record, Status};

pub fn history(app: &App, task: Option<&OsStr>, filter: &Filter, format: Format) -> Result<String> {
    let (store, task) = (app.scheduler.store()?, task.map(|task| app.find(task)).transpose()?);
    let runs = match filter.failed {
        true => store.latest_failures(task.as_ref(), filter.limit as usize)?,
        false => store.latest_runs(task.as_ref(), filter.limit as usize)?,
    };
    Ok(match format {
        Format::Json => text::json(&runs.iter().map(as_json).collect()) + "\n",
        Format::Text if runs.is_empty() => {
            format!("No run has {} yet.\n", if filter.failed { "failed" } else { "ended" })
        }
        Format::Text => runs.iter().map(|run| as_text(run, task.is_some())).collect(),
    })
}

/// The same as `Scheduler::history()` gives.
fn as_json((task, Record { attempt, ending }): &(Name, Record)) -> serde_json::Value {
    json!({
        "task": task.to_string(),
        "id": attempt.id.given().map(String::from_utf8_lossy),
        "due": seconds(attempt.due),
        "attempt": attempt.number,
        "host": ending.host,
        "startedAt": seconds(ending.started_at),
        "seconds": seconds(ending.duration),
        "status": ending.status.name(),
        "reason": ending.reason,
        "output": ending.output.as_deref().map(String::from_utf8_lossy),
    })
}

fn as_text((task, Record { attempt, ending }): &(Name, Record), shows_all_output: bool) -> String {
    let mut what = text::status_words(ending.status);
    what.extend((ending.status != Status::Skipped).then(|| format!(" after {:.2} s", seconds(ending.duration))));
    let line = text::run(task, attempt, ending.started_at, &format!("{what} on {}", text::printable(&ending.host)));
    let reason = text::lines(ending.reason.as_deref().unwrap_or_default().as_bytes());
    let output = ending.output.as_deref().filter(|_| shows_all_output || ending.status.is_failure());
    text::with_details(line, reason.into_iter().chain(text::end_of(output.unwrap_or_default())))
}
