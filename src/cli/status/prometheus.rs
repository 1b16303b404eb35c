//! The status in Prometheus's text format.

use super::row::Row;
use crate::cli::text;
use crate::store::Status;
use crate::store::time::seconds;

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

pub fn render(rows: &[Row]) -> String {
    let mut text = heading("runs_total", "Runs that have ended, by how they did.", "counter");
    for (row, status) in rows.iter().flat_map(|row| Status::ALL.map(|status| (row, status))) {
        let (key, total) = (text::status_key(status), row.summary.totals[status as usize]);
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

fn heading(name: &str, help: &str, kind: &str) -> String {
    format!("# HELP mexti_task_{name} {help}\n# TYPE mexti_task_{name} {kind}\n")
}

/// The format has escapes for a backslash, a quote and a line feed, and for nothing else.
fn label(row: &Row) -> String {
    let escape = |line| text::printable(line).replace('\\', r"\\").replace('"', "\\\"");
    let lines: Vec<String> = row.name.bytes().split(|&byte| byte == b'\n').map(escape).collect();
    format!("task=\"{}\"", lines.join(r"\n"))
}
