//! Setting, changing and cancelling single entries. Each locks its entry's row, and no other.

use std::collections::HashSet;

use super::connection::{Answer, Dialect};
use super::entry_row::{AFTER_SETTING, CANCELLED, EXISTS, EntryRow, SET, details};
use super::session::Session;
use super::statement::{Argument, Key, arguments, bare_list, rows};
use super::tables;
use super::task_row::TaskRow;
use crate::store::{EntryState, Id, Micros, NewEntry, Rewrite, StoredEntry, Swap, Timing, Touched};

/// What one statement sets. The bytes are well within the smallest packet that a MySQL takes by default.
const MOST_ROWS: usize = 500;
const MOST_BYTES: usize = 2 << 20;

/// All that setting an entry writes.
pub struct Setting<'a> {
    pub task: &'a Key,
    pub id: &'a Id,
    pub timing: Timing,
    pub payload: &'a [u8],
    pub details: Option<&'a [u8]>,
}

impl<'a> Setting<'a> {
    pub fn plain(task: &'a Key, id: &'a Id, time: Micros, payload: &'a [u8]) -> Self {
        Self { task, id, timing: Timing { time, due: time, failures: 0 }, payload, details: None }
    }
}

impl Session<'_> {
    /// Ends an `INSERT` of entries, so that it sets those that are there.
    pub fn or_set(&self) -> String {
        let or_update = self.dialect.or_update("task, id", "time, due, failures, payload, details, alone, failed_at");
        format!("{or_update}, changed = {}", AFTER_SETTING.replace("e.", "mexti_entries."))
    }

    pub fn set_entries(&self, settings: &[Setting]) -> Answer<()> {
        if settings.is_empty() {
            return Ok(());
        }
        let values = rows(settings.iter().map(|&Setting { task, id, timing, payload, details }| {
            arguments![task, id, timing.time, timing.due, timing.failures, payload, details]
        }));
        let insert = "INSERT INTO mexti_entries (task, id, time, due, failures, payload, details)";
        self.run(&format!("{insert} VALUES ? {}", self.or_set()), vec![values])
    }

    /// Locks an id in each task, by a cancelled entry where there is none. The caller sets or deletes
    /// that. To search for a missing row instead would lock a gap on MySQL, and nothing on PostgreSQL.
    pub fn occupy(&self, tasks: &[&Key], id: &Id) -> Answer<()> {
        let or_lock = match self.dialect {
            Dialect::Sqlite => return Ok(()),
            Dialect::Postgres => "ON CONFLICT (task, id) DO UPDATE SET changed = 0 WHERE false",
            Dialect::Mysql => self.dialect.or_ignore(),
        };
        let values = rows(tasks.iter().map(|&task| arguments![task, id, 0i64, 0i64, 0i64, CANCELLED, &b""[..]]));
        let insert = "INSERT INTO mexti_entries (task, id, time, due, failed_at, changed, payload)";
        self.run(&format!("{insert} VALUES ? {or_lock}"), vec![values])
    }

    pub fn entry_rows(&self, payload: &str, from: &str, arguments: Vec<Argument>) -> Answer<Vec<EntryRow>> {
        let query = format!("SELECT {} FROM {from}", EntryRow::columns(self.dialect, payload));
        Ok(self.query(&query, arguments)?.into_iter().map(|row| EntryRow::read(self.dialect, row)).collect())
    }
}

impl TaskRow<'_> {
    pub fn put(&self, entries: &[NewEntry]) -> Answer<()> {
        let Some(earliest) = entries.iter().map(|entry| entry.time).min() else { return Ok(()) };
        self.announce(earliest)?;
        // PostgreSQL sets no row twice in one statement.
        let mut seen = HashSet::new();
        let mut entries: Vec<_> = entries.iter().rev().filter(|entry| seen.insert(&entry.id)).collect();
        entries.reverse();
        if self.dialect.is_server() {
            // Two callers that lock in the same order can't deadlock.
            entries.sort_by_key(|entry| &entry.id);
        }
        let (mut settings, mut bytes) = (Vec::new(), 0);
        for NewEntry { id, time, payload } in entries {
            if settings.len() == MOST_ROWS || bytes + payload.len() > MOST_BYTES {
                self.set_entries(&std::mem::take(&mut settings))?;
                bytes = 0;
            }
            settings.push(Setting::plain(&self.key, id, *time, payload));
            bytes += payload.len();
        }
        self.set_entries(&settings)
    }

    /// The entry as it is now, whatever snapshot the transaction has. It stays so until that ends.
    pub fn lock_entry(&self, id: &Id, payload: &str) -> Answer<Option<EntryRow>> {
        self.occupy(&[&self.key], id)?;
        let from = format!("{} WHERE task = ? AND id = ? {}", self.dialect.by_id(), self.dialect.for_update());
        let row = self.entry_rows(payload, &from, arguments![&self.key, id])?.pop();
        if let Some(row) = row.as_ref().filter(|row| row.has(CANCELLED) && row.token.is_none()) {
            self.delete_entries([row])?;
        }
        Ok(row.filter(|row| !row.has(CANCELLED)))
    }

    /// Without their payloads.
    pub fn rows_with_ids<'i>(&self, ids: impl IntoIterator<Item = &'i Id>, locking: &str) -> Answer<Vec<EntryRow>> {
        let ids = Vec::from_iter(ids);
        let from = format!("{} WHERE {} {locking}", self.dialect.by_id(), self.dialect.with_ids(ids.len()));
        self.entry_rows("NULL", &from, arguments![&self.key, bare_list(ids)])
    }

    pub fn delete_entries<'r>(&self, rows: impl IntoIterator<Item = &'r EntryRow>) -> Answer<()> {
        let rows = Vec::from_iter(rows);
        if self.dialect != Dialect::Mysql || rows.len() < 2 {
            return self.at_rows(&self.dialect.delete_by_id(), rows, Vec::new());
        }
        // Given a list that has most of a task's ids, MySQL would walk through them all, and wait for
        // each row that is locked. An update passes over those.
        let mut ids: Vec<Argument> = rows.iter().map(|row| (&row.entry.id).into()).collect();
        ids.resize(ids.len().next_multiple_of(10), Argument::Bytes(b""));
        let (table, entries) = (self.dialect.table_of("id", ids.len()), self.dialect.by_id());
        ids.push((&self.key).into());
        self.run(&format!("DELETE e FROM {table} STRAIGHT_JOIN {entries} ON e.task = ? AND e.id = k.id"), ids)
    }

    /// The arguments of the assignments begin with `?3`.
    pub fn update_entries<'r>(
        &self,
        rows: impl IntoIterator<Item = &'r EntryRow>,
        assignments: &str,
        arguments: Vec<Argument>,
    ) -> Answer<()> {
        self.at_rows(&format!("UPDATE {} SET {assignments}", self.dialect.by_id()), rows, arguments)
    }

    /// For rows that this transaction has locked.
    fn at_rows<'r>(&self, sql: &str, rows: impl IntoIterator<Item = &'r EntryRow>, more: Vec<Argument>) -> Answer<()> {
        let places: Vec<_> = rows.into_iter().map(|row| &row.place).collect();
        if places.is_empty() {
            return Ok(());
        }
        let sql = format!("{sql} WHERE {}", self.dialect.at_places(places.len()));
        self.run(&sql, [arguments![&self.key, bare_list(places)], more].concat())
    }

    /// One that is held stays until its lease ends, so that it can't be claimed again before that.
    pub fn cancel_entries(&self, rows: &[EntryRow]) -> Answer<()> {
        self.delete_entries(rows.iter().filter(|row| row.token.is_none()))?;
        self.update_entries(rows.iter().filter(|row| row.token.is_some()), "changed = (changed & 12) | 2", Vec::new())
    }

    pub fn cancel(&self, id: &Id) -> Answer<bool> {
        let row = self.lock_entry(id, "NULL")?;
        self.cancel_entries(row.as_slice()).map(|()| row.is_some())
    }

    pub fn add(&self, entry: &NewEntry) -> Answer<bool> {
        let row = self.lock_entry(&entry.id, "NULL")?;
        if row.is_some_and(|row| row.state() == EntryState::Waiting || row.has(SET)) {
            return Ok(false);
        }
        self.put(std::slice::from_ref(entry)).map(|()| true)
    }

    pub fn reschedule(&self, id: &Id, time: Micros) -> Answer<Touched> {
        let Some(row) = self.lock_entry(id, "NULL")? else { return Ok(Touched::Missing) };
        if row.entry.series.is_some() {
            return Ok(Touched::Repeating);
        }
        self.retime(&row, Timing { time, due: time, failures: 0 }, None).map(|()| Touched::Changed)
    }

    /// Sets an entry, and leaves its payload.
    fn retime(&self, row: &EntryRow, timing: Timing, details: Option<&[u8]>) -> Answer<()> {
        self.announce(timing.time)?;
        let assignments = format!(
            "time = ?3, due = ?4, failures = ?5, details = ?6, alone = 0, failed_at = NULL, changed = {AFTER_SETTING}"
        );
        self.update_entries([row], &assignments, arguments![timing.time, timing.due, timing.failures, details])
    }

    pub fn hasten(&self, id: &Id) -> Answer<Touched> {
        let row = self.lock_entry(id, "NULL")?;
        let Some(row) = row.filter(|row| row.token.is_none()) else { return Ok(Touched::Missing) };
        if row.entry.series.is_some() {
            return Ok(Touched::Repeating);
        }
        if row.failed_at.is_some() {
            self.revive_entries(&[row])?;
        } else if row.entry.time > self.now {
            self.announce(self.now)?;
            self.update_entries([&row], "time = ?3", arguments![self.now])?;
        }
        Ok(Touched::Changed)
    }

    pub fn revive_entries(&self, rows: &[EntryRow]) -> Answer<()> {
        self.announce(self.now)?;
        self.update_entries(rows, "time = ?3, failures = 0, alone = 0, failed_at = NULL", arguments![self.now])
    }

    pub fn swap(self, id: &Id, expected: Option<&StoredEntry>, new: &Rewrite) -> Answer<Swap> {
        let row = self.lock_entry(id, "e.payload")?;
        let found = row.as_ref().map(|row| (row.entry.series.as_ref(), row.token.is_some()));
        let expected = expected.map(|entry| (entry.series(), entry.state == EntryState::Running));
        if found != expected || (row.is_none() && new.timing.is_none()) {
            return Ok(Swap::Differs(row.map(|row| Box::new(row.into_stored()))));
        }
        tables::allow_series(&self)?;
        let task = self.ready_for_entries()?;
        let keeps_error = new.timing.is_none_or(|timing| timing.failures > 0);
        let error = row.as_ref().and_then(|row| row.error.as_deref()).filter(|_| keeps_error);
        let claimed = row.as_ref().filter(|row| row.token.is_some() && task.can_complete).map(EntryRow::claimed_series);
        let details = details(error, Some(&new.series), claimed.as_ref());
        let details = details.as_deref();
        let payload = new.payload.as_deref().or(row.as_ref().map(|row| &row.entry.payload[..])).unwrap_or_default();
        match new.timing {
            Some(timing) => {
                task.announce(timing.time)?;
                task.set_entries(&[Setting { task: &task.key, id, timing, payload, details }])?;
            }
            None => task.update_entries(&row, "details = ?3, payload = ?4", arguments![details, payload])?,
        }
        Ok(Swap::Done)
    }

    pub fn entry(&self, id: &Id, payload: &str) -> Answer<Option<EntryRow>> {
        let from = format!("{} WHERE task = ? AND id = ? AND {EXISTS}", self.dialect.by_id());
        Ok(self.entry_rows(payload, &from, arguments![&self.key, id])?.pop())
    }
}

/// Whether [`TaskRow::put`] needs no transaction.
pub fn fit_one_statement(entries: &[NewEntry]) -> bool {
    entries.len() <= MOST_ROWS && entries.iter().map(|entry| entry.payload.len()).sum::<usize>() <= MOST_BYTES
}
