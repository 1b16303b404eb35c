//! Reading many tasks at once.

use std::collections::HashMap;

use super::backlog::Backlogs;
use super::connection::{Answer, Dialect};
use super::entry_row::CANCELLED;
use super::row::Row;
use super::session::Session;
use super::statement::{Key, arguments, one_of};
use super::task_row::TaskRow;
use crate::store::{Claim, CronEntry, CronState, Definition, Micros, Name, Outlook, Summary, TaskState, Totals};

const WITH_PROGRESS: &str = "LEFT JOIN mexti_progress p ON p.task = t.task";
const CRON: &str = "t.schedule, t.since, t.triggered, p.progress, t.terms";
const TOTALS: &str = "p.completed, p.skipped, p.failed, p.timed_out";

impl<'a> Session<'a> {
    /// A task that has a bookmark counts as due, which spares a walk over its dead rows.
    pub fn peek(&'a self, names: &[Name], backlogs: &Backlogs) -> Answer<Vec<Outlook>> {
        let is_behind: Vec<_> =
            names.iter().map(|name| self.dialect.is_server() && backlogs.bookmark(name).is_some()).collect();
        let others: Vec<_> = names.iter().zip(&is_behind).filter(|task| !task.1).map(|task| task.0.clone()).collect();
        let mut tasks = self.find_with(&others, &format!(", {}", self.outlook_columns("t.task")), "")?;
        let (mut outlooks, now) = (self.outlooks(&mut tasks)?.into_iter(), self.now.get());
        let due = Outlook { now, is_defined: true, next_entry: Some(now), next_lapse: None };
        Ok(is_behind.into_iter().filter_map(|is_behind| if is_behind { Some(due) } else { outlooks.next() }).collect())
    }

    fn outlook_columns(&self, task: &str) -> String {
        [self.dialect.earliest(task), self.dialect.first_lapse(task), self.dialect.has_fates(task)].join(", ")
    }

    /// Takes the [`Self::outlook_columns`] of each task.
    fn outlooks(&self, tasks: &mut [TaskRow]) -> Answer<Vec<Outlook>> {
        let without_row: Vec<_> = tasks.iter().filter(|task| !task.has_row && self.dialect.is_server()).collect();
        let others = self.columns_of(&without_row, &self.outlook_columns("k.task"), Vec::new())?;
        let outlook = |task: &mut TaskRow| {
            let mut other = others.get(&task.key).cloned();
            let row = other.as_mut().unwrap_or(&mut task.more);
            let (earliest, lapse, has_fates) = (row.maybe_time(), row.maybe_time(), row.flag());
            Outlook {
                now: task.now,
                is_defined: task.is_defined,
                next_entry: earliest.into_iter().chain(has_fates.then_some(task.now)).min().filter(|_| !task.is_paused),
                next_lapse: lapse.map(|lapse| self.wall_time(lapse)),
            }
        };
        Ok(tasks.iter_mut().map(outlook).collect())
    }

    pub fn read_tasks(&'a self, names: &[Name]) -> Answer<Vec<TaskState>> {
        let cron = if self.dialect == Dialect::Sqlite { "CAST('cron' AS BLOB)" } else { "'cron'" };
        let columns = format!(
            ", {}, {CRON}, c.time, c.failures, c.changed, c.token, p.paced_until, {TOTALS}",
            self.outlook_columns("t.task")
        );
        let joins = format!("{WITH_PROGRESS} LEFT JOIN mexti_entries c ON c.task = t.task AND c.id = {cron}");
        let mut tasks = self.find_with(names, &columns, &joins)?;
        let outlooks = self.outlooks(&mut tasks)?;
        let notes = self.notes_of_workers(&tasks)?;
        let query = format!(
            "SELECT task, min(since) FROM mexti_leases WHERE task IN ? AND {} > ?u GROUP BY task",
            self.dialect.lapse()
        );
        let oldest = self.query(&query, vec![one_of(tasks.iter().map(|task| &task.key))])?;
        let oldest: HashMap<_, _> = oldest.into_iter().map(|mut row| (row.key(self.dialect), row.time())).collect();

        let state = |(mut task, outlook): (TaskRow, Outlook)| {
            let row = &mut task.more;
            let cron = Some(cron_state(row)).filter(|_| task.is_cron);
            let (time, failures, changed, token) = (row.maybe_time(), row.count(), row.int(), row.maybe_int());
            let entry = time.filter(|_| changed & CANCELLED == 0).map(|time| CronEntry { time, failures });
            TaskState {
                outlook,
                definition: task.is_defined.then_some(Definition { cron, entry }),
                is_entry_held: token.is_some(),
                oldest_lease: oldest.get(&task.key).copied(),
                paced_until: row.maybe_time(),
                totals: totals(row),
                workers: notes.get(&task.key).cloned().unwrap_or_default(),
            }
        };
        Ok(tasks.into_iter().zip(outlooks).map(state).collect())
    }

    pub fn summaries(&'a self, names: &[Name], most: Option<i64>) -> Answer<Vec<Option<Summary>>> {
        let tasks = self.find_with(names, &format!(", {CRON}, {TOTALS}, p.missed, p.last_success"), WITH_PROGRESS)?;
        let counts =
            self.columns_of(&tasks.iter().collect::<Vec<_>>(), &self.count_columns(most), arguments![self.now.get()])?;
        let notes = self.notes_of_workers(&tasks)?;
        let summary = |mut task: TaskRow| {
            let mut counts = counts.get(&task.key)?.clone();
            let [waiting, overdue, running, lapsed, unreleased, failed] = std::array::from_fn(|_| counts.int());
            let (row, notes) = (&mut task.more, notes.get(&task.key).cloned().unwrap_or_default());
            let summary = Summary {
                waiting: waiting + lapsed + unreleased,
                overdue: overdue + lapsed,
                running,
                failed,
                paused: task.is_paused,
                next: [counts.maybe_time(), counts.maybe_time()].into_iter().flatten().min(),
                cron: Some(cron_state(row)).filter(|_| task.is_cron),
                totals: totals(row),
                missed: row.int(),
                last_success: row.maybe_time(),
                now: task.now,
                workers: notes.len() as i64,
                notes,
            };
            (task.has_row || summary.waiting + running + failed > 0).then_some(summary)
        };
        Ok(tasks.into_iter().map(summary).collect())
    }

    fn count_columns(&self, most: Option<i64>) -> String {
        let [waiting, overdue, failed] = self.entry_counts(most);
        let held = |what, comparison| {
            let (from, lapse, is_unsettled) = (self.leases_with_entries(), self.dialect.lapse(), self.is_unsettled());
            format!("(SELECT {what} FROM {from} WHERE l.task = k.task AND {lapse} {comparison} ?u AND {is_unsettled})")
        };
        let unreleased = "(SELECT count(*) FROM mexti_fates f WHERE f.task = k.task)";
        [
            waiting,
            overdue,
            held("count(*)", ">"),
            held("count(*)", "<="),
            if self.dialect.is_server() { unreleased } else { "0" }.into(),
            failed,
            self.dialect.earliest("k.task"),
            held("min(e.time)", "<="),
        ]
        .join(", ")
    }

    /// Of those that are alive.
    fn notes_of_workers(&self, tasks: &[TaskRow]) -> Answer<HashMap<Key, Vec<Vec<u8>>>> {
        let query = format!(
            "SELECT w.task, n.note
             FROM mexti_workers w LEFT JOIN mexti_worker_notes n ON n.task = w.task AND n.worker = w.worker
             WHERE w.task IN ? AND {} > ?u",
            self.dialect.lapse()
        );
        let mut notes = HashMap::<_, Vec<_>>::new();
        for mut row in self.query(&query, vec![one_of(tasks.iter().map(|task| &task.key))])? {
            notes.entry(row.key(self.dialect)).or_default().push(row.bytes());
        }
        Ok(notes)
    }
}

impl TaskRow<'_> {
    /// What the rules need to tell which occurrence a claim is for. It is read once the entries are locked.
    pub fn add_schedule_to(&self, claim: &mut Claim) -> Answer<()> {
        if !self.is_cron && claim.entries.iter().all(|entry| entry.series.is_none()) {
            return Ok(());
        }
        let query =
            format!("SELECT {CRON}, t.pause_began, t.pause_ended FROM mexti_tasks t {WITH_PROGRESS} WHERE t.task = ?");
        let mut row = self.row(&query, arguments![&self.key])?;
        claim.cron = Some(cron_state(&mut row)).filter(|_| self.is_cron);
        claim.pause = row.maybe_time().zip(row.maybe_time()).map(|(began, ended): (Micros, _)| began..ended);
        Ok(())
    }
}

fn cron_state(row: &mut Row) -> CronState {
    CronState {
        schedule: row.text(),
        since: row.time(),
        triggered: row.maybe_time(),
        progress: row.bytes(),
        terms: row.bytes(),
    }
}

fn totals(row: &mut Row) -> Totals {
    std::array::from_fn(|_| row.int())
}
