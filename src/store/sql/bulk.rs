//! Changing all entries of a task, a share at a time, so that other writers get their turn.

use super::connection::{Answer, Dialect};
use super::entry_row::{EXISTS, EntryRow};
use super::pages::fitting;
use super::statement::{arguments, one_of};
use super::task_row::TaskRow;
use crate::store::{Id, Micros};

const SHARE: usize = 512;
const SHARE_OF_BYTES: usize = 8 << 20;

impl TaskRow<'_> {
    pub fn revive(&self, failed_by: Micros, limit: usize) -> Answer<usize> {
        // To lock a stretch of that index would keep the workers from claiming, until the caller commits.
        let locks_each = self.is_joined && self.dialect == Dialect::Mysql;
        let mut count = 0;
        while count < limit {
            let from = format!(
                "{} WHERE task = ? AND token IS NULL AND failed_at <= ? AND {EXISTS} ORDER BY failed_at LIMIT {} {}",
                self.dialect.by_state(),
                SHARE.min(limit - count),
                if locks_each { "" } else { self.dialect.for_update() }
            );
            let mut rows = self.entry_rows("NULL", &from, arguments![&self.key, failed_by])?;
            if locks_each {
                let lock = |row: &EntryRow| self.lock_entry(&row.entry.id, "NULL").transpose();
                rows = rows.iter().filter_map(lock).collect::<Answer<_>>()?;
                rows.retain(|row| row.token.is_none() && row.failed_at.is_some_and(|time| time <= failed_by));
            }
            if rows.is_empty() {
                break;
            }
            self.revive_entries(&rows)?;
            count += rows.len();
        }
        Ok(count)
    }

    /// Says how many it cancelled, and whether any are left.
    pub fn clear_some(&self) -> Answer<(usize, bool)> {
        let (by_id, for_update) = (self.dialect.by_id(), self.dialect.for_update());
        let from = format!("{by_id} WHERE task = ? AND {EXISTS} ORDER BY id LIMIT {} {for_update}", SHARE + 1);
        let rows = self.entry_rows("NULL", &from, arguments![&self.key])?;
        let count = fitting(&rows, SHARE_OF_BYTES).min(SHARE);
        self.cancel_entries(&rows[..count])?;
        let is_given = |row: &&EntryRow| row.entry.id != Id::cron();
        Ok((rows[..count].iter().filter(is_given).count(), count < rows.len()))
    }

    /// Says whether anything is left.
    pub fn forget_some(&self) -> Answer<bool> {
        for _ in 0..4 {
            if !self.clear_some()?.1 {
                return self.forget_rest().map(|()| false);
            }
        }
        Ok(true)
    }

    fn forget_rest(&self) -> Answer<()> {
        let key = || arguments![&self.key];
        let lapsed = format!("SELECT token FROM mexti_leases WHERE task = ? AND {} <= ?u", self.dialect.lapse());
        let lapsed: Vec<_> = self.query(&lapsed, key())?.iter_mut().map(|row| row.int()).collect();
        for &token in &lapsed {
            self.delete_entries(&self.rows_of_lease(token, "NULL", self.dialect.for_update())?)?;
        }
        if !lapsed.is_empty() {
            self.run("DELETE FROM mexti_leases WHERE token IN ?", vec![one_of(lapsed)])?;
        }
        self.apply_waiting_fates()?;
        for table in ["history", "workers", "worker_notes", "kills", "progress", "tasks"] {
            self.run(&format!("DELETE FROM mexti_{table} WHERE task = ?"), key())?;
        }
        let sql = "DELETE FROM mexti_counts WHERE namespace = ? AND name = ?";
        self.run(sql, arguments![self.namespace.bytes(), self.name.bytes()])?;
        // The leases that are left need their task.
        if self.row("SELECT 1 FROM mexti_leases WHERE task = ? LIMIT 1", key())?.flag() {
            self.add_tasks(&[self])?;
        }
        self.wake(&self.key);
        Ok(())
    }

    /// For a task that was forgotten while it had leases.
    pub fn drop_if_unused(&self) -> Answer<()> {
        let is_used = "SELECT (SELECT 1 FROM mexti_leases WHERE task = ?1 LIMIT 1),
                              (SELECT 1 FROM mexti_entries WHERE task = ?1 LIMIT 1),
                              (SELECT 1 FROM mexti_history WHERE task = ?1 LIMIT 1)";
        let mut uses = self.row(is_used, arguments![&self.key])?;
        if uses.flag() || uses.flag() || uses.flag() {
            return Ok(());
        }
        let sql = "DELETE FROM mexti_tasks WHERE task = ? AND defined = 0 AND paused = 0";
        if self.execute(sql, arguments![&self.key])? > 0 {
            self.run("DELETE FROM mexti_progress WHERE task = ?", arguments![&self.key])?;
        }
        Ok(())
    }
}
