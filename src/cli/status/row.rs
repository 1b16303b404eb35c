//! What there is to say of one task.

use std::collections::BTreeMap;

use crate::cli::app::App;
use crate::cli::failure::Result;
use crate::cli::text;
use crate::schedule::Calendar;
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
    /// How the last run ended, and when.
    pub last: Option<(Status, Micros)>,
    /// On the store's clock.
    pub now: Micros,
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
    let store = app.scheduler.store()?;
    let mut summaries = BTreeMap::from_iter(store.status(None)?.into_iter().map(|(name, it)| (name, it.summary)));
    let (mut rows, mut others) = (Vec::new(), Vec::new());
    for name in &app.names {
        rows.push(read(app, name.clone(), summaries.remove(name).unwrap_or_default())?);
    }
    for (name, summary) in summaries {
        match app.is_crontab || store.cron(&name)?.is_some() {
            true => others.push(name),
            false => rows.push(read(app, name, summary)?),
        }
    }
    Ok((rows, others))
}

fn read(app: &App, name: Name, mut summary: Summary) -> Result<Row> {
    let (store, task) = (app.scheduler.store()?, app.scheduler.task(&name));
    let (now, timetable) = (store.now(&name)?, task.as_ref().and_then(|task| task.timetable()));
    if let Some(timetable) = timetable.filter(|_| summary.next.is_none()) {
        summary.next = timetable.next(now)?;
    }
    let recorded = store.history(&name, 1)?.pop().map(|record| (record.ending.status, record.ending.ended_at()));
    // A good run of a task with `fork: false` is only counted.
    let counted = summary.last_success.map(|time| (Status::Completed, time));
    let last = counted.into_iter().chain(recorded).max_by_key(|&(_, time)| time);
    let kind = match timetable {
        Some(_) => Kind::Cron,
        None if app.runs_at_start(&name) => Kind::AtStart,
        None => Kind::Entries,
    };
    Ok(Row { name, kind, summary, last, now })
}
