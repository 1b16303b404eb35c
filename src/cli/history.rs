//! `mexti history`.

use std::cmp::Reverse;
use std::ffi::OsStr;

use serde_json::json;

use super::app::App;
use super::arguments::{Filter, Format};
use super::failure::Result;
use super::text;
use crate::store::time::seconds;
use crate::store::{Name, Record, Status};

/// So much of the end of a run's output is shown: lines, and characters of each.
const LINES_SHOWN: usize = 10;
const LONGEST_LINE: usize = 500;

pub fn history(app: &App, task: Option<&OsStr>, filter: &Filter, format: Format) -> Result<String> {
    let names = match task {
        Some(task) => vec![app.find(task)?],
        None => [app.names.clone(), app.other_names()?].concat(),
    };
    let runs = latest(app, names, filter)?;
    Ok(match format {
        Format::Json => text::json(&runs.iter().map(as_json).collect()) + "\n",
        Format::Text if runs.is_empty() => {
            format!("No run has {} yet.\n", if filter.failed { "failed" } else { "ended" })
        }
        Format::Text => runs.iter().map(|run| as_text(run, task.is_some())).collect(),
    })
}

fn latest(app: &App, names: Vec<Name>, filter: &Filter) -> Result<Vec<(Name, Record)>> {
    let (store, limit, mut runs) = (app.scheduler.store()?, filter.limit as usize, Vec::new());
    for name in names {
        let all = store.latest_runs(Some(&name), if filter.failed { usize::MAX } else { limit })?;
        runs.extend(all.into_iter().filter(|(_, record)| !filter.failed || record.ending.status.is_failure()));
        runs.sort_by_key(|(_, record)| Reverse(record.ending.ended_at()));
        runs.truncate(limit);
    }
    Ok(runs)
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
    let time = |time| text::local_time(time, "%F %T");
    let (started, due) = (time(ending.started_at), time(attempt.due));
    let mut line = format!("{started}  {}", text::printable(task.bytes()));
    line.extend(attempt.id.given().map(|id| format!(" for {}", text::quoted(id))));
    line += &format!("  {}", text::status_words(ending.status));
    line.extend((ending.status != Status::Skipped).then(|| format!(" after {:.2} s", seconds(ending.duration))));
    line += &format!(" on {}", text::printable(&ending.host));
    line.extend((attempt.number > 1).then(|| format!(", attempt {}", attempt.number)));
    line.extend((due != started).then(|| format!(", due {due}")));

    let reason = text::lines(ending.reason.as_deref().unwrap_or_default().as_bytes());
    let output = ending.output.as_deref().filter(|_| shows_all_output || ending.status.is_failure());
    let details = reason.into_iter().chain(end_of(output.unwrap_or_default()));
    details.fold(line + "\n", |text, detail| format!("{text}    {detail}\n"))
}

fn end_of(output: &[u8]) -> Vec<String> {
    let mut lines = text::lines(output);
    let left_out = lines.drain(..lines.len().saturating_sub(LINES_SHOWN)).count();
    let shorten = |line: String| match line.char_indices().nth_back(LONGEST_LINE - 1) {
        Some((start @ 1.., _)) => format!("| ...{}", &line[start..]),
        _ => format!("| {line}"),
    };
    let mark = (left_out > 0).then(|| format!("({} in --format json)", text::count(left_out, "earlier line")));
    mark.into_iter().chain(lines.into_iter().map(shorten)).collect()
}
