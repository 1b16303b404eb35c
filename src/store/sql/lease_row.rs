//! A lease as its table has it, and the entries that it holds.

use super::connection::{Answer, Dialect};
use super::entry_row::EntryRow;
use super::session::Session;
use super::statement::{Argument, Key, arguments, one_of};
use super::task_row::TaskRow;
use crate::store::{Claim, ClaimRequest, Id, Micros, Origin};

pub struct LeaseRow {
    pub task: Key,
    pub token: i64,
    pub name: String,
    /// By the clock for leases.
    pub lapses_at: Micros,
    pub is_given_as_lapsed: bool,
    pub step: u32,
    since: Micros,
    host: String,
    pub is_batch: bool,
    due: Micros,
    failures: u32,
    note: Vec<u8>,
}

/// A column for whether the task `t` has a lease whose name is the next argument.
pub const HAS_LEASE_NAMED: &str = "(SELECT 1 FROM mexti_leases l WHERE l.task = t.task AND l.name = ? LIMIT 1)";

impl LeaseRow {
    /// One that has just been made for these rows.
    pub fn new(task: &TaskRow, request: &ClaimRequest, token: i64, rows: &[EntryRow]) -> Self {
        Self {
            task: task.key.clone(),
            token,
            name: request.lease.into(),
            lapses_at: task.uptime.get().saturating_add(request.length),
            is_given_as_lapsed: false,
            step: 0,
            since: task.now,
            host: request.host.into(),
            is_batch: rows.len() > 1,
            due: rows[0].entry.due,
            failures: rows[0].entry.failures,
            note: Vec::new(),
        }
    }
    /// Without what has been done to the entries or to their task.
    pub fn claim(&self, origin: Origin, mut rows: Vec<EntryRow>) -> Claim {
        rows.sort_by(|a, b| (a.entry.time, &a.place).cmp(&(b.entry.time, &b.place)));
        let mut entries: Vec<_> = rows.into_iter().map(|row| row.entry).collect();
        if let Some(entry) = entries.first_mut().filter(|_| !self.is_batch) {
            (entry.due, entry.failures) = (self.due, self.failures);
        }
        Claim {
            origin,
            lease: self.name.clone(),
            token: self.token,
            since: self.since,
            host: self.host.clone(),
            is_batch: self.is_batch,
            entries,
            note: self.note.clone(),
            ..Claim::default()
        }
    }
}

impl Session<'_> {
    /// The oldest comes first. `note` is that column, or NULL to leave it unread.
    pub fn lease_rows(&self, note: &str, condition: &str, arguments: Vec<Argument>) -> Answer<Vec<LeaseRow>> {
        let query = format!(
            "SELECT task, token, name, {}, until, step, since, host, batch, due, failures, {note}
             FROM mexti_leases WHERE {condition}",
            self.dialect.lapse()
        );
        let rows = self.query(&query, arguments)?.into_iter().map(|mut row| LeaseRow {
            task: row.key(self.dialect),
            token: row.int(),
            name: row.text(),
            lapses_at: row.time(),
            is_given_as_lapsed: !row.flag(),
            step: row.count(),
            since: row.time(),
            host: row.text(),
            is_batch: row.flag(),
            due: row.time(),
            failures: row.count(),
            note: row.bytes(),
        });
        let mut leases: Vec<_> = rows.collect();
        leases.sort_by_key(|lease| lease.token);
        Ok(leases)
    }

    pub fn is_alive(&self, lease: &LeaseRow) -> bool {
        lease.lapses_at > self.uptime.get()
    }

    /// The entries `e` that the leases `l` hold.
    pub fn leases_with_entries(&self) -> String {
        let join = match self.dialect {
            Dialect::Sqlite => "CROSS JOIN",
            Dialect::Postgres => "JOIN",
            Dialect::Mysql => "STRAIGHT_JOIN",
        };
        format!("mexti_leases l {join} {} ON {}", self.dialect.by_state(), self.dialect.held_by("l.task", "l.token"))
    }

    /// The condition for an entry `e` that has no fate yet.
    pub fn is_unsettled(&self) -> &'static str {
        match self.dialect {
            Dialect::Sqlite => "1",
            _ => "(SELECT 1 FROM mexti_fates f WHERE f.task = e.task AND f.id = e.id AND f.token = e.token) IS NULL",
        }
    }

    pub fn held_rows(&self, tasks: &[&Key], payload: &str) -> Answer<Vec<EntryRow>> {
        let from = format!("{} WHERE l.task IN ? AND {}", self.leases_with_entries(), self.is_unsettled());
        self.entry_rows(payload, &from, vec![one_of(tasks.iter().copied())])
    }

    /// The runs that have been told to end, each with the token of its lease.
    pub fn kills(&self, tasks: &[&Key]) -> Answer<Vec<(i64, Id)>> {
        let query = "SELECT token, id FROM mexti_kills WHERE task IN ?";
        let rows = self.query(query, vec![one_of(tasks.iter().copied())])?;
        Ok(rows.into_iter().map(|mut row| (row.int(), row.id())).collect())
    }
}

impl TaskRow<'_> {
    pub fn lease_named(&self, name: &str, locking: &str) -> Answer<Option<LeaseRow>> {
        Ok(self.lease_rows("NULL", &format!("task = ? AND name = ? {locking}"), arguments![&self.key, name])?.pop())
    }

    /// With those that have a fate, and wait for a lock to take it.
    pub fn rows_of_lease(&self, token: i64, payload: &str, locking: &str) -> Answer<Vec<EntryRow>> {
        let from = format!("{} WHERE {} {locking}", self.dialect.by_state(), self.dialect.held_by("?1", "?2"));
        self.entry_rows(payload, &from, arguments![&self.key, token])
    }

    pub fn held_among<'i>(
        &self,
        token: i64,
        ids: impl IntoIterator<Item = &'i Id>,
        locking: &str,
    ) -> Answer<Vec<EntryRow>> {
        let mut rows = self.rows_with_ids(ids, locking)?;
        rows.retain(|row| row.token == Some(token));
        Ok(rows)
    }

    pub fn unsettled_rows(&self, token: i64, payload: &str) -> Answer<Vec<EntryRow>> {
        self.rows_of_lease(token, payload, &format!("AND {}", self.is_unsettled()))
    }

    pub fn end_lease(&self, token: i64) -> Answer<()> {
        self.run("DELETE FROM mexti_leases WHERE token = ?", arguments![token])
    }
}

pub fn killed_under(token: i64, kills: &[(i64, Id)]) -> Vec<Id> {
    kills.iter().filter(|kill| kill.0 == token).map(|kill| kill.1.clone()).collect()
}
