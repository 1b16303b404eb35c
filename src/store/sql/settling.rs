//! Settling a lease, and the totals and the history that go with it.

use super::connection::{Answer, Dialect};
use super::fates::{Verdicts, verdicts};
use super::lease_row::LeaseRow;
use super::session::Session;
use super::statement::{arguments, rows};
use super::task_row::TaskRow;
use crate::store::{KEPT_RECORDS, Name, Record, Settlement, Status};

impl<'a> Session<'a> {
    pub fn settle(&'a self, name: &Name, settlement: &Settlement) -> Answer<bool> {
        let has_kills = ", (SELECT 1 FROM mexti_kills k WHERE k.task = t.task LIMIT 1)";
        let mut task = self.find_with(std::slice::from_ref(name), has_kills, "")?.remove(0);
        let Some(lease) = task.lease_named(&settlement.lease, self.dialect.for_update())? else { return Ok(false) };
        let (token, verdicts) = (lease.token, verdicts(settlement, task.now));
        if lease.is_given_as_lapsed && !task.ends_what_was_given(token, &verdicts)? {
            return Ok(false);
        }
        if settlement.step <= lease.step {
            return Ok(true);
        }
        if task.give_fates(&lease, &verdicts)? {
            task.end_lease(token)?;
            if task.more.flag() {
                self.run("DELETE FROM mexti_kills WHERE task = ? AND token = ?", arguments![&task.key, token])?;
            }
        } else if !lease.is_given_as_lapsed {
            self.run("UPDATE mexti_leases SET step = ? WHERE token = ?", arguments![settlement.step, token])?;
        }
        if task.is_defined { task.account_for(settlement) } else { task.drop_if_unused() }.map(|()| true)
    }
}

impl TaskRow<'_> {
    /// Whoever was given a lease as lapsed must find it as it was, or without the entries that it got.
    fn ends_what_was_given(&self, token: i64, verdicts: &Verdicts) -> Answer<bool> {
        let (settled, left): (Vec<_>, Vec<_>) =
            self.unsettled_rows(token, "NULL")?.into_iter().partition(|row| verdicts.contains_key(&row.entry.id));
        Ok(!settled.is_empty() && !left.iter().any(|row| self.is_decided(row)))
    }

    /// Says whether each entry of the lease now has one.
    fn give_fates(&self, &LeaseRow { token, is_batch, .. }: &LeaseRow, verdicts: &Verdicts) -> Answer<bool> {
        if verdicts.is_empty() {
            return Ok(false);
        }
        let locking = self.dialect.unless_locked();
        let held = match self.dialect {
            // Another worker's search for what is due may have a lock on the first of them in that index.
            Dialect::Mysql => self.held_among(token, verdicts.keys().copied(), locking)?,
            _ => self.rows_of_lease(token, "NULL", locking)?,
        };
        let is_only_entry = !is_batch && held.iter().any(|row| verdicts.contains_key(&row.entry.id));
        self.release(held, verdicts)?;
        if is_only_entry && self.dialect.is_server() {
            return Ok(true);
        }
        let (locked, left): (Vec<_>, Vec<_>) =
            self.unsettled_rows(token, "NULL")?.into_iter().partition(|row| verdicts.contains_key(&row.entry.id));
        if !locked.is_empty() {
            if self.dialect.is_server() {
                self.put_off(token, &locked, verdicts)?;
            } else {
                // SQLite locks no row. These have an id of the wrong type, and have been written anew.
                self.delete_entries(&locked)?;
            }
        }
        Ok(left.is_empty())
    }

    fn account_for(&self, settlement: &Settlement) -> Answer<()> {
        let &Settlement { totals: [completed, skipped, failed, timed_out], missed, last_success, .. } = settlement;
        let sql = "UPDATE mexti_progress
                   SET completed = completed + ?, skipped = skipped + ?, failed = failed + ?, timed_out = timed_out + ?,
                       missed = missed + ?, last_success = coalesce(?, last_success), progress = coalesce(?, progress),
                       awaited = 0
                   WHERE task = ?";
        let progress = settlement.progress.as_ref();
        let arguments = arguments![completed, skipped, failed, timed_out, missed, last_success, progress, &self.key];
        // A worker may be waiting for the slot. Where MySQL counts no row because none changed, to add
        // nothing again does no harm.
        if self.execute(&format!("{sql} AND awaited = 0"), arguments.clone())? == 0 {
            self.wake(&self.key);
            self.run(sql, arguments)?;
        }
        if settlement.takes_trigger {
            self.run("UPDATE mexti_tasks SET triggered = NULL WHERE task = ?", arguments![&self.key])?;
        }
        self.add_to_history(&settlement.records)
    }

    pub fn record(&self, record: &Record) -> Answer<()> {
        // The same call may have been carried out before, and its answer lost.
        let query = "SELECT 1 FROM mexti_history WHERE task = ? AND record = ?";
        if self.row(query, arguments![&self.key, &record.pack()])?.flag() {
            return Ok(());
        }
        let mut settlement = Settlement { records: vec![record.clone()], ..Settlement::default() };
        settlement.totals[record.ending.status as usize] = 1;
        settlement.last_success = (record.ending.status == Status::Completed).then(|| record.ending.ended_at());
        self.account_for(&settlement)
    }

    fn add_to_history(&self, records: &[Record]) -> Answer<()> {
        if records.is_empty() {
            return Ok(());
        }
        // A record has up to 32 KiB of output, and more of its reason.
        for records in records.chunks(32) {
            let packed: Vec<_> =
                records.iter().map(|record| (record.ending.status.is_failure(), record.pack())).collect();
            let values = rows(packed.iter().map(|(is_failure, record)| arguments![&self.key, *is_failure, record]));
            self.run("INSERT INTO mexti_history (task, failure, record) VALUES ?", vec![values])?;
        }
        let first_too_old = |condition| {
            format!(
                "(SELECT number FROM mexti_history WHERE task = ?1 {condition}
                  ORDER BY number DESC LIMIT 1 OFFSET {KEPT_RECORDS})"
            )
        };
        let query = format!("SELECT {}, {}", first_too_old(""), first_too_old("AND failure <> 0"));
        let mut numbers = self.row(&query, arguments![&self.key])?;
        let Some(run) = numbers.maybe_int() else { return Ok(()) };
        let sql = "DELETE FROM mexti_history WHERE task = ? AND number <= ? AND (failure = 0 OR number <= ?)";
        self.run(sql, arguments![&self.key, run, numbers.int()])
    }

    pub fn history(&self, limit: usize) -> Answer<Vec<Record>> {
        let limit = limit.min(2 * KEPT_RECORDS);
        let query = format!("SELECT record FROM mexti_history WHERE task = ? ORDER BY number DESC LIMIT {limit}");
        Ok(self
            .query(&query, arguments![&self.key])?
            .iter_mut()
            .filter_map(|row| Record::unpack(&row.bytes()))
            .collect())
    }
}
