//! Setting, cancelling and counting a task's entries.

use rusqlite::Result;

use super::task::Task;
use crate::store::name::Id;
use crate::store::record::Record;
use crate::store::time::Micros;
use crate::store::{CronDefinition, CronState, Summary};

impl Task<'_> {
    pub fn put(&self, id: &Id, time: Micros, payload: &[u8]) -> Result<()> {
        let sql = "INSERT INTO entries (task, id, time, due, payload) VALUES (?1, ?2, ?3, ?3, ?4)
                   ON CONFLICT (task, id) DO UPDATE
                   SET time = ?3, due = ?3, payload = ?4, failures = 0, alone = 0, failed_at = NULL, changed = token NOTNULL";
        self.run(sql, (self.number, &id.0, time, payload)).map(drop)
    }

    pub fn shift(&self, id: &Id, time: Micros) -> Result<bool> {
        let sql =
            "UPDATE entries SET time = ?3, due = ?3, failures = 0, alone = 0, failed_at = NULL, changed = token NOTNULL
                   WHERE task = ?1 AND id = ?2 AND changed < 2";
        Ok(self.run(sql, (self.number, &id.0, time))? > 0)
    }

    /// One that is held stays until its lease ends, so that it can't be claimed again before that.
    pub fn cancel(&self, id: &Id) -> Result<bool> {
        let key = (self.number, &id.0);
        Ok(self.run("DELETE FROM entries WHERE task = ? AND id = ? AND token IS NULL", key)? > 0
            || self.run("UPDATE entries SET changed = 2 WHERE task = ? AND id = ? AND changed < 2", key)? > 0)
    }

    pub fn time_of(&self, id: &Id) -> Result<Option<Micros>> {
        let query = "SELECT time FROM entries WHERE task = ? AND id = ? AND changed < 2 AND failed_at IS NULL";
        self.value(query, (self.number, &id.0))
    }

    pub fn trigger(&self) -> Result<bool> {
        if self.is_cron {
            self.run("UPDATE tasks SET triggered = coalesce(triggered, ?) WHERE task = ?", (self.now, self.number))?;
            self.put(&Id::cron(), self.time_of(&Id::cron())?.map_or(self.now, |time| time.min(self.now)), b"")?;
        }
        Ok(self.is_cron)
    }

    pub fn set_paused(&self, paused: bool) -> Result<()> {
        self.run("UPDATE tasks SET paused = ? WHERE task = ?", (paused, self.number)).map(drop)
    }

    pub fn revive(&self, failed_by: Micros, limit: usize) -> Result<usize> {
        let sql = "UPDATE entries SET time = ?1, failures = 0, alone = 0, failed_at = NULL
                   WHERE rowid IN (SELECT rowid FROM entries WHERE task = ?2 AND failed_at <= ?3 LIMIT ?4)";
        self.run(sql, (self.now, self.number, failed_by, limit as i64))
    }

    /// Deletes a share of the task, so that other writers get their turn. True once it is gone.
    pub fn forget_some(&self) -> Result<bool> {
        const SHARE: usize = 5000;
        let task = [self.number];
        let lapsed = "FROM leases WHERE task = ?1 AND (until <= ?2 OR renewed > ?2)";
        self.run(&format!("DELETE FROM entries WHERE token IN (SELECT token {lapsed})"), (self.number, self.uptime))?;
        self.run(&format!("DELETE {lapsed}"), (self.number, self.uptime))?;
        let sql =
            "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE task = ? AND token IS NULL LIMIT ?)";
        if self.run(sql, (self.number, SHARE as i64))? == SHARE {
            return Ok(false);
        }
        self.run("UPDATE entries SET changed = 2 WHERE task = ?", task)?;
        self.run("DELETE FROM history WHERE task = ?", task)?;
        self.run("DELETE FROM workers WHERE task = ?", task)?;
        self.run(
            "REPLACE INTO tasks (task, namespace, name) SELECT task, namespace, name FROM tasks WHERE task = ?",
            task,
        )?;
        self.drop_if_unused().map(|()| true)
    }

    pub fn define(&self, cron: Option<&CronDefinition>, replace: bool) -> Result<()> {
        let known = self.cron()?.map(|state| state.schedule);
        if self.is_defined && (!replace || known.as_ref() == cron.map(|cron| &cron.schedule)) {
            return Ok(());
        }
        let Some(CronDefinition { schedule, since, first }) = cron else {
            let sql = "UPDATE tasks SET defined = 1, schedule = NULL, triggered = NULL, progress = NULL WHERE task = ?";
            return self.run(sql, [self.number]).and_then(|_| self.cancel(&Id::cron())).map(drop);
        };
        self.run(
            "UPDATE tasks SET defined = 1, schedule = ?, since = ? WHERE task = ?",
            (schedule, since, self.number),
        )?;
        // A run, a retry or a trigger may need a worker before the first occurrence.
        let query = "SELECT time FROM entries JOIN tasks USING (task)
                     WHERE task = ? AND id = ? AND (token NOTNULL OR failures > 0 OR triggered NOTNULL)";
        let Some(time) = self.value::<Micros>(query, (self.number, Id::cron().0))? else {
            return self.put(&Id::cron(), *first, b"");
        };
        self.put(&Id::cron(), time.min(*first), b"")?;
        self.run("UPDATE entries SET failures = 1 WHERE task = ? AND id = ?", (self.number, Id::cron().0)).map(drop)
    }

    pub fn cron(&self) -> Result<Option<CronState>> {
        let query = "SELECT schedule, since, triggered, progress FROM tasks WHERE task = ? AND schedule NOTNULL";
        self.row(query, [self.number], |row| {
            let progress = row.get(3).unwrap_or_default();
            Ok(CronState {
                schedule: row.get(0)?,
                since: row.get(1)?,
                triggered: row.get(2)?,
                progress,
                terms: Vec::new(),
            })
        })
    }

    pub fn summary(&self) -> Result<Option<Summary>> {
        let query = "
            WITH taken AS (
                SELECT time, ?3 >= renewed AND ?3 < until AS alive
                FROM leases CROSS JOIN entries USING (token) WHERE leases.task = ?1)
            SELECT (SELECT count(*) FROM entries WHERE task = ?1 AND token IS NULL AND failed_at IS NULL),
                   (SELECT count(*) FROM entries WHERE task = ?1 AND token IS NULL AND failed_at IS NULL AND time <= ?2),
                   (SELECT count(*) FROM taken WHERE NOT alive),
                   (SELECT min(time) FROM taken WHERE NOT alive),
                   (SELECT count(*) FROM taken WHERE alive),
                   (SELECT count(*) FROM entries WHERE task = ?1 AND failed_at NOTNULL),
                   (SELECT count(*) FROM workers WHERE task = ?1 AND ?3 >= renewed AND ?3 < until),
                   last_success, completed, skipped, failed, timed_out
            FROM tasks WHERE task = ?1";
        let earliest = self.earliest()?;
        self.row(query, (self.number, self.now, self.uptime), |row| {
            let (waiting, overdue, lapsed): (i64, i64, i64) = (row.get(0)?, row.get(1)?, row.get(2)?);
            Ok(Summary {
                waiting: waiting + lapsed,
                overdue: overdue + lapsed,
                next: earliest.into_iter().chain(row.get::<_, Option<Micros>>(3)?).min(),
                running: row.get(4)?,
                failed: row.get(5)?,
                paused: self.is_paused,
                workers: row.get(6)?,
                last_success: row.get(7)?,
                totals: [row.get(8)?, row.get(9)?, row.get(10)?, row.get(11)?],
                ..Summary::default()
            })
        })
    }

    pub fn history(&self, limit: usize) -> Result<Vec<Record>> {
        let query = "SELECT record FROM history WHERE task = ? ORDER BY number DESC LIMIT ?";
        let unpack = |row: &rusqlite::Row| Ok(Some(row.get_ref(0)?.as_bytes().ok().and_then(Record::unpack)));
        Ok(self.rows(query, (self.number, limit as i64), unpack)?.into_iter().flatten().collect())
    }
}
