//! The tasks' status in Prometheus's text format.

use std::fmt::Write;

use super::http::Response;
use super::problem::Result;
use super::rows::Row;
use crate::schedule::{BOUNDS, Histogram, Histograms};
use crate::store::time::seconds;
use crate::store::{Name, Status, Store};
use crate::text;

/// The name after `mexti_task_`, its help, and its value if the task has one.
type Gauge = (&'static str, &'static str, fn(&Row) -> Option<f64>);

const GAUGES: [Gauge; 10] = [
    ("waiting_entries", "Entries that wait for their time or for a worker.", |row| Some(row.summary.waiting as f64)),
    ("overdue_entries", "Waiting entries whose time has come.", |row| Some(row.summary.overdue as f64)),
    ("running_entries", "Entries that a worker is running.", |row| Some(row.summary.running as f64)),
    ("failed_entries", "Entries that have used up their attempts.", |row| Some(row.summary.failed as f64)),
    ("workers", "Workers that are alive and serve the task.", |row| Some(row.summary.workers as f64)),
    ("paused", "1 if the task is paused.", |row| Some(row.summary.paused.into())),
    ("stalled", "1 if work is overdue and no worker is alive.", |row| Some(row.is_stalled().into())),
    ("stuck", "1 if work is overdue and its worker starts nothing.", |row| Some(row.is_stuck.into())),
    ("next_run_timestamp_seconds", "When the task is next due.", |row| row.summary.next.map(seconds)),
    ("last_success_timestamp_seconds", "When a run last ended well.", |row| row.summary.last_success.map(seconds)),
];

/// As a gauge, with which of the two it is.
type Spread = (&'static str, &'static str, fn(&Histograms) -> &Histogram);

const HISTOGRAMS: [Spread; 2] = [
    ("run_duration_seconds", "How long runs took.", |both| &both.duration),
    ("run_lateness_seconds", "How long after their time runs began.", |both| &both.lateness),
];

/// What `mexti status` gives.
pub fn status_metrics(rows: &[Row]) -> String {
    let mut text = heading("runs_total", "Runs that have ended, by how they did.", "counter");
    for (row, status) in rows.iter().flat_map(|row| Status::ALL.map(|status| (row, status))) {
        let (key, total) = (status.key(), row.summary.totals[status as usize]);
        text += &format!("mexti_task_runs_total{{{},status=\"{key}\"}} {total}\n", label(row));
    }
    text += &heading("missed_total", "Occurrences that passed with no worker, and were not caught up.", "counter");
    text.extend(rows.iter().map(|row| format!("mexti_task_missed_total{{{}}} {}\n", label(row), row.summary.missed)));
    for (name, help, value_of) in GAUGES {
        let sample = |row| value_of(row).map(|value| format!("mexti_task_{name}{{{}}} {value}\n", label(row)));
        text += &heading(name, help, "gauge");
        text.extend(rows.iter().filter_map(sample));
    }
    text
}

/// Adds the histograms.
pub fn respond(store: &dyn Store, mut rows: Vec<Row>) -> Result<Response> {
    if let Some(error) = rows.iter_mut().find_map(|row| row.error.take()) {
        return Err(error.into());
    }
    rows.retain(|row| !row.is_retired());
    let histograms = store.histograms(&rows.iter().map(|row| row.name.clone()).collect::<Vec<Name>>())?;
    let mut text = status_metrics(&rows);
    for (name, help, choose) in HISTOGRAMS {
        text += &heading(name, help, "histogram");
        rows.iter()
            .zip(&histograms)
            .for_each(|(row, both)| write_histogram(&mut text, name, &label(row), choose(both)));
    }
    Ok(Response::new(200, "text/plain; version=0.0.4; charset=utf-8", text))
}

fn write_histogram(text: &mut String, name: &str, label: &str, histogram: &Histogram) {
    let (mut count, in_seconds) = (0_i64, |milliseconds| milliseconds as f64 / 1000.0);
    for (bucket, runs) in histogram.buckets.iter().enumerate() {
        count = count.saturating_add(*runs);
        let bound = BOUNDS.get(bucket).map_or("+Inf".into(), |&bound| in_seconds(bound).to_string());
        let _ = writeln!(text, "mexti_task_{name}_bucket{{{label},le=\"{bound}\"}} {count}");
    }
    let _ = writeln!(text, "mexti_task_{name}_sum{{{label}}} {}", in_seconds(histogram.milliseconds));
    let _ = writeln!(text, "mexti_task_{name}_count{{{label}}} {count}");
}

fn heading(name: &str, help: &str, kind: &str) -> String {
    format!("# HELP mexti_task_{name} {help}\n# TYPE mexti_task_{name} {kind}\n")
}

/// The format has escapes for a backslash, a quote and a line feed, and for nothing else.
fn label(row: &Row) -> String {
    let escape = |line| text::printable(line).replace('\\', r"\\").replace('"', "\\\"");
    let lines: Vec<String> = row.name.bytes().split(|&byte| byte == b'\n').map(escape).collect();
    format!("task=\"{}\"", lines.join(r"\n"))
}
