//! `mexti status`.

mod table;

use serde_json::json;

use crate::cli::app::App;
use crate::cli::arguments::StatusFormat;
use crate::cli::failure::{Failure, Result};
use crate::cli::text;
use crate::dashboard::{self, Counting, Row};
use crate::reactor;
use crate::store::time::{micros, seconds};
use crate::store::{Name, Status};
use crate::worker::PhpCalendars;

/// Gives the report, and whether all is well. `columns` is the terminal's width.
pub fn status(
    app: &App,
    format: StatusFormat,
    is_strict: bool,
    columns: Option<usize>,
) -> Result<(String, Result<()>)> {
    let (rows, others) = read_rows(app)?;
    let report = match format {
        StatusFormat::Text => table::render(&rows, &others, columns),
        StatusFormat::Json => text::json(&as_json(&rows, &others)) + "\n",
        StatusFormat::Prometheus => dashboard::status_metrics(&rows),
    };
    let complain = |what: &str, is_meant: &dyn Fn(&Row) -> bool| {
        let names: Vec<String> = rows.iter().filter(|row| is_meant(row)).map(Row::label).collect();
        (!names.is_empty()).then(|| format!("Work is overdue, and {what}: {}", names.join(", ")))
    };
    let stalled = complain("no worker is alive to do it", &Row::is_stalled);
    let stuck = complain("its worker is alive but starts nothing", &|row| is_strict && row.is_stuck);
    let complaints = stalled.into_iter().chain(stuck).reduce(|first, second| format!("{first}\n{second}"));
    Ok((report, complaints.map_or(Ok(()), |complaints| Err(Failure::new(complaints)))))
}

/// Also gives the store's tasks that get no row.
fn read_rows(app: &App) -> Result<(Vec<Row>, Vec<Name>)> {
    let mut rows =
        Row::read_all(&*app.scheduler.store()?, Some(&app.lineup()?), micros(reactor::now().wall), Counting::Exact)?;
    if let Some(error) = rows.iter_mut().find_map(|row| row.error.take()) {
        return Err(error.into());
    }
    let others = rows.extract_if(.., |row| row.has_left_file).map(|row| row.name).collect();
    Row::look_ahead(&mut rows, &PhpCalendars::default())?;
    Ok((rows, others))
}

fn as_json(rows: &[Row], others: &[Name]) -> serde_json::Value {
    json!({
        "healthy": !rows.iter().any(|row| row.is_stalled() || row.is_stuck),
        "tasks": rows.iter().map(task_as_json).collect::<Vec<_>>(),
        "notInFile": others.iter().map(Name::to_string).collect::<Vec<_>>(),
    })
}

/// What `Scheduler::status()` gives, and the last result.
fn task_as_json(Row { name, summary, last, is_stuck, .. }: &Row) -> serde_json::Value {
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
        "stuck": is_stuck,
        "missed": summary.missed,
    })
}
