//! Defining and pausing tasks, and counting their workers.
//!
//! Locks are taken in the order of a settlement: entries, then progress, then the task.

use std::collections::BTreeMap;

use super::connection::{Answer, Dialect};
use super::entries::Setting;
use super::session::Session;
use super::statement::{Key, arguments, one_of, rows};
use super::task_row::TaskRow;
use crate::store::{Attendance, CronEntry, Definition, Id, Micros, Name, TaskChange, TaskState, Timing};

type Changes<'a> = [(&'a TaskRow<'a>, &'a TaskChange)];

impl<'a> Session<'a> {
    /// No task may come twice.
    pub fn write_tasks(&'a self, changes: &[TaskChange]) -> Answer<Vec<bool>> {
        let names: Vec<_> = changes.iter().map(|change| change.task.clone()).collect();
        let mut tasks = self.find_all(&names)?;
        let is_new = |(task, change): &(&TaskRow, &TaskChange)| !task.has_row && change.expected.is_none();
        let mut new: Vec<_> = tasks.iter().zip(changes).filter(is_new).map(|(task, _)| task).collect();
        if !new.is_empty() {
            new.sort_by_key(|task| &task.name);
            self.add_tasks(&new)?;
            tasks = self.find_all(&names)?;
        }
        let mut all: Vec<_> = tasks.iter().zip(changes).collect();
        all.sort_by_key(|(task, _)| &task.key);
        let occupied = self.lock_definitions(&all)?;

        let is_as_expected = |(state, change): (&TaskState, &TaskChange)| {
            state.definition == change.expected && state.is_entry_held == change.expects_entry_held
        };
        let results: Vec<_> = self.read_tasks(&names)?.iter().zip(changes).map(is_as_expected).collect();
        let made: Vec<_> = tasks.iter().zip(changes).zip(&results).filter(|made| *made.1).map(|made| made.0).collect();
        if !made.is_empty() {
            self.write_definitions(&made)?;
            self.write_cron_entries(&made)?;
        }
        self.vacate(&occupied).map(|()| results)
    }

    /// Gives the tasks in which it has occupied the id of the cron entry.
    fn lock_definitions<'c>(&self, changes: &Changes<'c>) -> Answer<Vec<&'c Key>> {
        let keys_where = |test: &dyn Fn(&TaskChange) -> bool| -> Vec<&Key> {
            changes.iter().filter(|(_, change)| test(change)).map(|(task, _)| &task.key).collect()
        };
        let (cron, with_entry) = (Id::cron(), keys_where(&touches_entry));
        if !self.dialect.is_server() {
            return Ok(Vec::new());
        }
        if !with_entry.is_empty() {
            self.occupy(&with_entry, &cron)?;
        }
        if !with_entry.is_empty() && self.is_borrowed {
            let query = format!(
                "SELECT time, failures, token, changed FROM {} WHERE task IN ? AND id = ?",
                self.dialect.by_id()
            );
            self.lock(&query, arguments![one_of(with_entry.iter().copied()), &cron])?;
        }
        let by_key = self.dialect.by_key();
        // The application's transaction must not hold up the task's settlements.
        let with_progress = keys_where(&|change| !self.is_joined || new_progress(change).is_some());
        if !with_progress.is_empty() {
            self.lock(
                &format!("SELECT progress FROM mexti_progress {by_key} WHERE task IN ? ORDER BY task"),
                vec![one_of(with_progress)],
            )?;
        }
        let query = format!(
            "SELECT defined, schedule, since, triggered, terms FROM mexti_tasks {by_key} WHERE task IN ? ORDER BY task"
        );
        self.lock(&query, vec![one_of(keys_where(&|_| true))]).map(|()| with_entry)
    }

    fn vacate(&self, tasks: &[&Key]) -> Answer<()> {
        if tasks.is_empty() {
            return Ok(());
        }
        let (cron, is_unused) = (Id::cron(), "id = ? AND token IS NULL AND changed = 2");
        if self.dialect != Dialect::Mysql {
            let sql = format!("DELETE FROM mexti_entries WHERE task IN ? AND {is_unused}");
            return self.run(&sql, arguments![one_of(tasks.iter().copied()), &cron]);
        }
        // As for a batch, only a join keeps MySQL from waiting for other rows.
        let (keys, entries) = (self.dialect.table_of("task", tasks.len()), self.dialect.by_id());
        let sql = format!("DELETE e FROM {keys} STRAIGHT_JOIN {entries} ON e.task = k.task AND {is_unused}");
        self.run(&sql, tasks.iter().map(|&task| task.into()).chain([(&cron).into()]).collect())
    }

    fn write_definitions(&self, changes: &Changes) -> Answer<()> {
        let values = rows(changes.iter().map(|(task, change)| {
            let cron = change.new.cron.as_ref();
            let (schedule, since) = cron.map(|cron| (&cron.schedule[..], cron.since)).unzip();
            let (triggered, terms) = (cron.and_then(|cron| cron.triggered), cron.map(|cron| &cron.terms));
            arguments![&task.key, self.namespace.bytes(), task.name.bytes(), true, schedule, since, triggered, terms]
        }));
        let columns = "defined, schedule, since, triggered, terms";
        let or_update = self.dialect.or_update("task", columns);
        self.run(
            &format!("INSERT INTO mexti_tasks (task, namespace, name, {columns}) VALUES ? {or_update}"),
            vec![values],
        )?;
        changes.iter().for_each(|(task, _)| self.wake(&task.key));

        let progress = changes.iter().filter_map(|(task, change)| Some(((&task.key).into(), new_progress(change)?)));
        self.set_each("mexti_progress", "task", "progress", &progress.collect::<Vec<_>>())
    }

    fn write_cron_entries(&self, changes: &Changes) -> Answer<()> {
        let (id, mut settings, mut cancelled) = (Id::cron(), Vec::new(), Vec::new());
        for (task, change) in changes.iter().filter(|(_, change)| touches_entry(change)) {
            match change.new.entry {
                Some(CronEntry { time, failures }) => {
                    let timing = Timing { time, due: time, failures };
                    settings.push(Setting { task: &task.key, id: &id, timing, payload: b"", details: None });
                }
                None => cancelled.push(&task.key),
            }
        }
        self.set_entries(&settings)?;
        if cancelled.is_empty() {
            return Ok(());
        }
        let sql =
            format!("UPDATE {} SET changed = (changed & 12) | 2 WHERE task IN ? AND id = ?", self.dialect.by_id());
        self.run(&sql, arguments![one_of(cancelled.iter().copied()), &id])?;
        self.vacate(&cancelled)
    }

    pub fn check_in(&'a self, worker: &str, length: Micros, attendances: &[Attendance]) -> Answer<Vec<TaskState>> {
        let names: Vec<Name> = attendances.iter().map(|attendance| attendance.task.clone()).collect();
        let tasks = self.find_all(&names)?;
        let mut known: Vec<_> = tasks.iter().zip(attendances).filter(|(task, _)| task.has_row).collect();
        known.sort_by_key(|(task, _)| &task.key);
        known.dedup_by_key(|(task, _)| &task.key);
        if !known.is_empty() {
            let (uptime, until) = (self.uptime.get(), self.uptime.get().saturating_add(length));
            let values = rows(known.iter().map(|(task, _)| arguments![&task.key, worker, uptime, until]));
            let or_update = self.dialect.or_update("task, worker", "renewed, until");
            self.run(
                &format!("INSERT INTO mexti_workers (task, worker, renewed, until) VALUES ? {or_update}"),
                vec![values],
            )?;

            let values = rows(known.iter().map(|(task, attendance)| arguments![&task.key, worker, &attendance.note]));
            let or_update = self.dialect.or_update("task, worker", "note");
            self.run(
                &format!("INSERT INTO mexti_worker_notes (task, worker, note) VALUES ? {or_update}"),
                vec![values],
            )?;
            self.drop_dead_workers(&known.iter().map(|(task, _)| &task.key).collect::<Vec<_>>())?;
        }
        self.read_tasks(&names)
    }

    fn drop_dead_workers(&self, tasks: &[&Key]) -> Answer<()> {
        let tasks = || vec![one_of(tasks.iter().copied())];
        let dead = format!("FROM mexti_workers WHERE task IN ? AND {} <= ?u", self.dialect.lapse());
        // To delete would wait for each worker that is checking in.
        if !self.row(&format!("SELECT 1 {dead} LIMIT 1"), tasks())?.flag() {
            return Ok(());
        }
        if self.dialect.is_server() {
            let rows = self.query(&format!("SELECT worker, task {dead} FOR UPDATE SKIP LOCKED"), tasks())?;
            let mut by_worker = BTreeMap::<_, Vec<_>>::new();
            rows.into_iter().for_each(|mut row| by_worker.entry(row.bytes()).or_default().push(row.key(self.dialect)));
            return by_worker.iter().try_for_each(|(worker, tasks)| self.drop_worker(worker, tasks));
        }
        self.run(&format!("DELETE {dead}"), tasks())?;
        let sql = "DELETE FROM mexti_worker_notes WHERE task IN ? AND NOT EXISTS (
                       SELECT 1 FROM mexti_workers w
                       WHERE w.task = mexti_worker_notes.task AND w.worker = mexti_worker_notes.worker)";
        self.run(sql, tasks())
    }

    /// It waits for no other worker's rows. One that was stopped while it checked in has those locked.
    fn drop_worker(&self, worker: &[u8], tasks: &[Key]) -> Answer<()> {
        let (keys, by_key) = (self.dialect.table_of("task", tasks.len()), self.dialect.by_key());
        ["mexti_workers", "mexti_worker_notes"].into_iter().try_for_each(|table| {
            let sql = match self.dialect {
                Dialect::Mysql => format!("DELETE w FROM {keys} STRAIGHT_JOIN {table} w {by_key} ON"),
                _ => format!("DELETE FROM {table} w USING {keys} WHERE"),
            };
            let arguments = tasks.iter().map(Into::into).chain(arguments![worker]).collect();
            self.run(&format!("{sql} w.task = k.task AND w.worker = ?"), arguments)
        })
    }
}

impl TaskRow<'_> {
    pub fn pause(self) -> Answer<()> {
        let task = self.with_row()?;
        let sql = "UPDATE mexti_tasks SET paused_since = ?, paused = 1 WHERE task = ? AND paused = 0";
        task.run(sql, arguments![task.now, &task.key])
    }

    pub fn resume(&self) -> Answer<()> {
        let sql = "UPDATE mexti_tasks SET pause_began = paused_since, pause_ended = ?, paused_since = NULL, paused = 0
                   WHERE task = ? AND paused <> 0";
        self.wake(&self.key);
        self.run(sql, arguments![self.now, &self.key])
    }
}

/// An ordinary task that stays one has no cron entry to lock.
fn touches_entry(change: &TaskChange) -> bool {
    change.expects_entry_held
        || change.new.entry.is_some()
        || change.expected.as_ref().is_some_and(|old| old.entry.is_some())
}

fn new_progress(change: &TaskChange) -> Option<&[u8]> {
    fn of(definition: &Definition) -> &[u8] {
        definition.cron.as_ref().map_or(&[], |cron| &cron.progress)
    }
    Some(of(&change.new)).filter(|&new| new != change.expected.as_ref().map_or(&[][..], of))
}
