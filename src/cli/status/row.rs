//! What there is to say of one task.

use std::collections::BTreeMap;

use crate::cli::app::App;
use crate::cli::failure::Result;
use crate::cli::text;
use crate::reactor;
use crate::schedule::{Calendar, TaskStatus};
use crate::store::time::micros;
use crate::store::{Micros, Name, Status, Summary};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cron,
    Entries,
    AtStart,
}

pub struct Row {
    pub name: Name,
    pub kind: Kind,
    pub summary: Summary,
    pub is_stuck: bool,
    /// How the last run ended, and when.
    pub last: Option<(Status, Micros)>,
}

impl Row {
    pub fn label(&self) -> String {
        text::printable(self.name.bytes())
    }

    pub fn is_stalled(&self) -> bool {
        let Summary { overdue, workers, paused, .. } = self.summary;
        overdue > 0 && workers == 0 && !paused && self.kind != Kind::AtStart
    }
}

/// Also gives the store's tasks that get no row. A cron task that has left the file stays overdue
/// for ever, and is no work that anyone waits for. Entries that `at()` has set are.
pub fn read_all(app: &App) -> Result<(Vec<Row>, Vec<Name>)> {
    let mut known = BTreeMap::from_iter(app.scheduler.store()?.status(None)?);
    let unknown = || TaskStatus::of(Summary { now: micros(reactor::now().wall), ..Summary::default() });
    let (mut rows, mut others) = (Vec::new(), Vec::new());
    for name in &app.names {
        rows.push(read(app, name.clone(), known.remove(name).unwrap_or_else(unknown))?);
    }
    for (name, status) in known {
        match app.is_crontab || status.summary.cron.is_some() {
            true => others.push(name),
            false => rows.push(read(app, name, status)?),
        }
    }
    Ok((rows, others))
}

fn read(app: &App, name: Name, TaskStatus { mut summary, is_stuck }: TaskStatus) -> Result<Row> {
    let task = app.scheduler.task(&name);
    let timetable = task.as_ref().and_then(|task| task.timetable());
    if let Some(timetable) = timetable.filter(|it| summary.next.is_none() && !it.cron.has_ranges()) {
        summary.next = Calendar::next(&timetable.cron, summary.now)?;
    }
    let has_run = summary.missed > 0 || summary.totals.iter().any(|&total| total > 0);
    let record = if has_run { app.scheduler.store()?.history(&name, 1)?.pop() } else { None };
    let recorded = record.map(|record| (record.ending.status, record.ending.ended_at()));
    // A good run of a task with `fork: false` is only counted.
    let counted = summary.last_success.map(|time| (Status::Completed, time));
    let last = counted.into_iter().chain(recorded).max_by_key(|&(_, time)| time);
    let kind = match timetable {
        Some(_) => Kind::Cron,
        None if app.runs_at_start(&name) => Kind::AtStart,
        None => Kind::Entries,
    };
    Ok(Row { name, kind, summary, is_stuck, last })
}
