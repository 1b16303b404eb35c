//! `mexti ps` and `mexti kill`.

use std::ffi::OsStr;

use serde_json::json;

use super::app::App;
use super::arguments::Format;
use super::failure::{Failure, Result};
use super::text;
use crate::schedule::Running;
use crate::store::time::seconds;
use crate::store::{Id, Micros, Name};

pub fn ps(app: &App, task: Option<&OsStr>, format: Format) -> Result<String> {
    let (store, task) = (app.scheduler.store()?, task.map(|task| app.find(task)).transpose()?);
    task.as_ref().map(|task| app.scheduled(task)).transpose()?;
    let runs = store.running(task.as_ref())?;
    Ok(match (format, runs.first()) {
        (Format::Json, _) => text::json(&runs.iter().map(as_json).collect()) + "\n",
        (Format::Text, None) => "No run is under way.\n".into(),
        (Format::Text, Some(first)) => {
            let now = store.now(&first.task)?;
            runs.iter().map(|run| as_text(run, now)).collect()
        }
    })
}

pub fn kill(app: &App, task: &Name, id: Option<&Id>) -> Result<String> {
    let (name, store) = (app.scheduled(task)?, app.scheduler.store()?);
    let subject = id.map_or(name.clone(), |id| name + &text::for_id(id));
    let count = store.kill(task, id)?;
    if count > 0 {
        return Ok(format!("Told {} of {subject} to end.", text::count(count, "run")));
    }
    let is_beyond_reach = |run: &Running| !run.can_be_killed && id.is_none_or(|id| *id == run.attempt.id);
    match id {
        _ if store.running(Some(task))?.iter().any(is_beyond_reach) => Err(Failure::new(format!(
            "The run of {subject} can't be killed: it is not forked, or its worker is of an earlier release"
        ))),
        Some(_) => Err(Failure::new(format!("No run of {subject} is under way"))),
        None => Ok(format!("No run of {subject} is under way.")),
    }
}

/// The same as `Scheduler::running()` gives.
fn as_json(Running { task, attempt, host, pid, started_at, output, .. }: &Running) -> serde_json::Value {
    json!({
        "task": task.to_string(),
        "id": attempt.id.given().map(String::from_utf8_lossy),
        "due": seconds(attempt.due),
        "attempt": attempt.number,
        "host": host,
        "pid": pid,
        "startedAt": seconds(*started_at),
        "output": output.as_deref().map(String::from_utf8_lossy),
    })
}

fn as_text(Running { task, attempt, host, pid, started_at, output, .. }: &Running, now: Micros) -> String {
    let mut what = format!("running for {} on {}", text::rough_length(now - *started_at), text::printable(host));
    what.extend(pid.map(|pid| format!(", process {pid}")));
    let output = text::end_of(output.as_deref().unwrap_or_default());
    text::with_details(text::run(task, attempt, *started_at, &what), output)
}
