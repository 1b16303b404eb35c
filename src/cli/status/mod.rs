//! `mexti status`.

mod prometheus;
mod row;
mod table;

use serde_json::json;

use crate::cli::app::App;
use crate::cli::arguments::StatusFormat;
use crate::cli::failure::{Failure, Result};
use crate::cli::text;
use crate::store::time::seconds;
use crate::store::{Name, Status};
use row::Row;

/// Gives the report, and whether all is well. `columns` is the terminal's width.
pub fn status(app: &App, format: StatusFormat, columns: Option<usize>) -> Result<(String, Result<()>)> {
    let (rows, others) = row::read_all(app)?;
    let report = match format {
        StatusFormat::Text => table::render(&rows, &others, columns),
        StatusFormat::Json => text::json(&as_json(&rows, &others)) + "\n",
        StatusFormat::Prometheus => prometheus::render(&rows),
    };
    let stalled: Vec<String> = rows.iter().filter(|row| row.is_stalled()).map(Row::label).collect();
    let complaint = Failure::new(format!("Work is overdue, and no worker is alive to do it: {}", stalled.join(", ")));
    Ok((report, if stalled.is_empty() { Ok(()) } else { Err(complaint) }))
}

fn as_json(rows: &[Row], others: &[Name]) -> serde_json::Value {
    json!({
        "healthy": !rows.iter().any(Row::is_stalled),
        "tasks": rows.iter().map(task_as_json).collect::<Vec<_>>(),
        "notInFile": others.iter().map(Name::to_string).collect::<Vec<_>>(),
    })
}

/// What `Scheduler::status()` gives, and the last result.
fn task_as_json(Row { name, summary, last, .. }: &Row) -> serde_json::Value {
    let totals = Status::ALL.map(|status| (status.name().into(), summary.totals[status as usize].into()));
    json!({
        "task": name.to_string(),
        "waiting": summary.waiting,
        "overdue": summary.overdue,
        "running": summary.running,
        "failed": summary.failed,
        "paused": summary.paused,
        "next": summary.next.map(seconds),
        "workers": summary.workers,
        "lastSuccess": summary.last_success.map(seconds),
        "lastStatus": last.map(|(status, _)| status.name()),
        "lastEnded": last.map(|(_, time)| seconds(time)),
        "totals": serde_json::Map::from_iter(totals),
    })
}
