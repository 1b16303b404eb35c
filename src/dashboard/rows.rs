//! What there is to say of each task, for the pages and for `mexti status`.

use std::collections::{HashMap, HashSet};

use super::words::Amount;
use crate::schedule::{Calendars, TaskStatus};
use crate::store::{Error, Glance, Micros, Name, Result, Status, Store, Summary};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Cron,
    Entries,
    AtStart,
}

/// The tasks that a file defines, in its order.
pub struct Lineup {
    pub tasks: Vec<Declared>,
    pub is_crontab: bool,
}

pub struct Declared {
    pub name: Name,
    pub kind: Kind,
    /// As a store keeps it.
    pub schedule: Option<String>,
}

/// Whether the numbers of entries must be exact, however long that takes.
#[derive(Clone, Copy)]
pub enum Counting {
    Exact,
    Quick,
}

pub struct Row {
    pub name: Name,
    pub kind: Kind,
    /// The zone and the expression of a cron task.
    pub schedule: Option<String>,
    pub summary: Summary,
    /// As in [`Glance`].
    pub most: i64,
    pub is_stuck: bool,
    /// A cron task that has left the file stays overdue for ever, and is no work that anyone waits for.
    /// Entries that `at()` has set are.
    pub has_left_file: bool,
    /// How the last run ended, and when.
    pub last: Option<(Status, Micros)>,
    /// Why the store has said nothing of it.
    pub error: Option<Error>,
}

impl Row {
    /// The lineup's tasks, and then the store's others by name. `now` is for those that the store does not know.
    pub fn read_all(store: &dyn Store, lineup: Option<&Lineup>, now: Micros, counting: Counting) -> Result<Vec<Self>> {
        let mut names: Vec<Name> = lineup.iter().flat_map(|it| &it.tasks).map(|task| task.name.clone()).collect();
        let (declared, mut others) = (HashSet::<_>::from_iter(names.clone()), store.tasks()?);
        others.retain(|name| !declared.contains(name));
        others.sort();
        names.extend(others);
        Ok(Self::read(store, lineup, &names, now, counting))
    }

    /// A task that is unknown to both the store and the lineup gets no row.
    pub fn read(
        store: &dyn Store,
        lineup: Option<&Lineup>,
        names: &[Name],
        now: Micros,
        counting: Counting,
    ) -> Vec<Self> {
        let declared: HashMap<_, _> = lineup.iter().flat_map(|it| &it.tasks).map(|task| (&task.name, task)).collect();
        let glances = match counting {
            Counting::Exact => store.summaries(names).into_iter().map(|it| Ok(it?.map(Glance::exact))).collect(),
            Counting::Quick => store.glances(names),
        };
        let row = |(name, glance): (&Name, Result<Option<Glance>>)| {
            let (declared, error) = (declared.get(name).copied(), glance.as_ref().err().cloned());
            let unknown = || {
                (declared.is_some() || error.is_some()).then(|| Glance::exact(Summary { now, ..Summary::default() }))
            };
            let glance = glance.ok().flatten().or_else(unknown)?;
            Some(Self { error, ..Self::new(name, glance, declared, lineup) })
        };
        let mut rows: Vec<Self> = names.iter().zip(glances).filter_map(row).collect();
        read_last_runs(store, &mut rows);
        rows
    }

    fn new(
        name: &Name,
        Glance { summary, most }: Glance,
        declared: Option<&Declared>,
        lineup: Option<&Lineup>,
    ) -> Self {
        let TaskStatus { summary, is_stuck } = TaskStatus::of(summary);
        let stored = summary.cron.as_ref().map(|cron| cron.schedule.clone());
        Self {
            name: name.clone(),
            kind: declared.map_or(if stored.is_some() { Kind::Cron } else { Kind::Entries }, |task| task.kind),
            has_left_file: declared.is_none() && lineup.is_some_and(|lineup| lineup.is_crontab || stored.is_some()),
            schedule: stored.or_else(|| declared?.schedule.clone()),
            // A good run of a task with `fork: false` is only counted.
            last: summary.last_success.map(|time| (Status::Completed, time)),
            summary,
            most,
            is_stuck,
            error: None,
        }
    }

    /// Finds the next time of each cron task that no worker has defined yet. That of a `~` depends on the store.
    pub fn look_ahead<C: Calendars>(rows: &mut [Self], calendars: &C) -> std::result::Result<(), C::Error> {
        for row in rows.iter_mut().filter(|row| row.kind == Kind::Cron && row.summary.next.is_none()) {
            if let Some(schedule) = row.schedule.as_ref().filter(|schedule| !schedule.contains('~'))
                && let Some(calendar) = calendars.open(schedule)?
            {
                row.summary.next = calendar.next(row.summary.now)?;
            }
        }
        Ok(())
    }

    pub fn label(&self) -> String {
        text::printable(self.name.bytes())
    }

    pub(super) fn waiting(&self) -> Amount {
        Amount::up_to(self.most, self.summary.waiting)
    }

    pub(super) fn failed(&self) -> Amount {
        Amount::up_to(self.most, self.summary.failed)
    }

    /// `None` unless some are, and the store has counted them.
    pub(super) fn overdue(&self) -> Option<Amount> {
        (self.summary.overdue > 0 && self.summary.waiting <= self.most).then(|| self.summary.overdue.into())
    }

    pub fn is_stalled(&self) -> bool {
        let Summary { overdue, workers, paused, .. } = self.summary;
        overdue > 0 && workers == 0 && !paused && self.kind != Kind::AtStart
    }

    /// A worker that serves it has a newer file than the one that was read.
    pub(super) fn is_retired(&self) -> bool {
        self.has_left_file && self.summary.workers == 0
    }
}

fn read_last_runs(store: &dyn Store, rows: &mut [Row]) {
    let has_run = |row: &&mut Row| row.summary.missed > 0 || row.summary.totals.iter().any(|&total| total > 0);
    let rows: Vec<&mut Row> = rows.iter_mut().filter(has_run).collect();
    let names: Vec<Name> = rows.iter().map(|row| row.name.clone()).collect();
    for (row, recorded) in rows.into_iter().zip(store.last_endings(&names)) {
        match recorded {
            Ok(recorded) => row.last = row.last.into_iter().chain(recorded).max_by_key(|&(_, time)| time),
            Err(error) => row.error = Some(error),
        }
    }
}
