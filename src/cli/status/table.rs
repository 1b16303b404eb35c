//! The status as a table.

use std::env;

use unicode_width::UnicodeWidthStr;

use crate::cli::text;
use crate::dashboard::{Kind, Row};
use crate::store::time::SECOND;
use crate::store::{Name, Status};

const GAP: &str = "  ";

/// Before this one they are words, and flush left.
const FIRST_NUMBER: usize = 4;

pub fn render(rows: &[Row], others: &[Name], columns: Option<usize>) -> String {
    let heads = ["TASK", "STATE", "NEXT", "LAST", "OK", "FAILED", "SKIPPED"].map(String::from);
    let lines: Vec<[String; 7]> = [heads].into_iter().chain(rows.iter().map(cells)).collect();
    let room = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).or(columns);
    let mut text = lay_out(&lines, room.unwrap_or(usize::MAX)) + "\n";
    text.extend(rows.iter().filter_map(entries));
    text.extend(rows.iter().filter_map(missed));
    text += &match rows.iter().map(|row| row.summary.workers).max().unwrap_or(0) {
        0 => "No worker is alive.\n".into(),
        1 => "1 worker is alive.\n".into(),
        count => format!("{count} workers are alive.\n"),
    };
    if !others.is_empty() {
        text += "In the store but not in the file (mexti forget deletes one):\n";
        text.extend(others.iter().map(|name| format!("  {}\n", text::printable(name.bytes()))));
    }
    text
}

fn cells(row: &Row) -> [String; 7] {
    let total = |status| row.summary.totals[status as usize];
    let ago = |(status, time)| format!("{} {} ago", last_result(status), text::rough_length(row.summary.now - time));
    [
        row.label(),
        state(row).into(),
        next(row),
        row.last.map_or("-".into(), ago),
        total(Status::Completed).to_string(),
        (total(Status::Failed) + total(Status::TimedOut)).to_string(),
        total(Status::Skipped).to_string(),
    ]
}

fn last_result(status: Status) -> String {
    if status == Status::Completed { "ok".into() } else { text::status_words(status) }
}

fn state(Row { summary, kind, is_stuck, .. }: &Row) -> &'static str {
    match () {
        _ if *kind == Kind::AtStart => "-",
        _ if summary.paused => "paused",
        _ if *is_stuck => "stuck",
        _ if summary.running > 0 => "running",
        _ if summary.workers == 0 => "no worker",
        _ => "waiting",
    }
}

fn next(row: &Row) -> String {
    match row.summary.next.map(|time| time - row.summary.now) {
        _ if row.kind == Kind::AtStart => "at start".into(),
        None => "-".into(),
        Some(left) if left.max(-left) < SECOND => "now".into(),
        Some(left) if left >= SECOND => format!("in {}", text::rough_length(left)),
        Some(left) => format!("{} late", text::rough_length(-left)),
    }
}

/// A cron task's one entry says nothing that its row does not.
fn entries(row: &Row) -> Option<String> {
    let (name, it) = (row.label(), &row.summary);
    (row.kind == Kind::Entries).then(|| {
        format!("{name}: {} waiting ({} due), {} running, {} failed\n", it.waiting, it.overdue, it.running, it.failed)
    })
}

fn missed(row: &Row) -> Option<String> {
    let count = usize::try_from(row.summary.missed).ok().filter(|&count| count > 0)?;
    Some(format!("{}: {} missed\n", row.label(), text::count(count, "occurrence")))
}

/// A name is never cut, since other commands need it whole. One that leaves too little room gets a line of its own.
fn lay_out(lines: &[[String; 7]], room: usize) -> String {
    let widest = |column: usize| lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    let mut widths: [usize; 7] = std::array::from_fn(widest);
    let for_names = room.saturating_sub(widths[1..].iter().map(|width| GAP.len() + width).sum());
    widths[0] = lines.iter().map(|cells| cells[0].width()).filter(|&width| width <= for_names).max().unwrap_or(0);

    let show = |cells: &[String; 7]| {
        let mut line = match widths[0].checked_sub(cells[0].width()) {
            Some(padding) => cells[0].clone() + &" ".repeat(padding),
            None => format!("{}\n{}", cells[0], " ".repeat(widths[0])),
        };
        for (column, (cell, width)) in cells.iter().zip(widths).enumerate().skip(1) {
            line += &if column < FIRST_NUMBER { format!("{GAP}{cell:width$}") } else { format!("{GAP}{cell:>width$}") };
        }
        line + "\n"
    };
    lines.iter().map(show).collect()
}
