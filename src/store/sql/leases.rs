//! Claiming a task's entries, and settling them.

use rusqlite::{Result, Row};

use super::task::Task;
use crate::store::name::Id;
use crate::store::record::{KEPT_RECORDS, Record};
use crate::store::time::Micros;
use crate::store::{Claim, ClaimRequest, Entry, Fate, LARGEST_IN_BATCH, Look, Origin, Settlement};

impl Task<'_> {
    /// What [`Self::claim`] would give, unless that has a claim. It only reads.
    pub fn peek(&self, request: &ClaimRequest) -> Result<Option<Look>> {
        let look = self.look(request, None)?;
        let is_due = request.limit > 0 && look.next_entry.is_some_and(|time| time <= self.now);
        Ok((!is_due && self.old_lease(request)?.is_none()).then_some(look))
    }

    pub fn claim(&self, request: &ClaimRequest) -> Result<Look> {
        let claim = match self.old_lease(request)? {
            Some(claim) => Some(self.give_again(claim)?),
            None if self.serves(request) && !self.is_paused => self.take_due(request)?,
            None => None,
        };
        self.look(request, claim)
    }

    fn serves(&self, request: &ClaimRequest) -> bool {
        self.is_defined && self.is_cron == request.is_cron
    }

    fn look(&self, request: &ClaimRequest, claim: Option<Claim>) -> Result<Look> {
        let mut look = Look { now: self.now, is_defined: self.is_defined, claim, ..Look::default() };
        if self.serves(request) {
            let until = self.value::<Micros>("SELECT min(until) FROM leases WHERE task = ?", [self.number])?;
            look.next_lapse = until.map(|until| self.now.saturating_add(until.saturating_sub(self.uptime)));
            look.next_entry = self.earliest()?.filter(|_| !self.is_paused);
        }
        Ok(look)
    }

    /// A lease that was renewed in the future is from before the host started again.
    fn old_lease(&self, request: &ClaimRequest) -> Result<Option<Claim>> {
        let query = "SELECT name, token, since, host, batch FROM leases
                     WHERE task = ?1 AND (name = ?2 OR until <= ?3 OR renewed > ?3) ORDER BY name = ?2 DESC, token LIMIT 1";
        let claim = self.row(query, (self.number, request.lease, self.uptime), |row| {
            let (lease, token, since, host, is_batch): (String, _, _, _, _) = row.try_into()?;
            let origin = if lease == request.lease { Origin::Repeated } else { Origin::Lapsed };
            Ok(Claim { origin, lease, token, since, host, is_batch, ..Claim::default() })
        })?;
        Ok(claim.filter(|_| self.serves(request)))
    }

    fn give_again(&self, mut claim: Claim) -> Result<Claim> {
        if claim.origin == Origin::Lapsed {
            self.run("UPDATE leases SET until = 0 WHERE token = ?", [claim.token])?;
        }
        let query =
            "SELECT id, time, iif(batch, entries.due, leases.due), iif(batch, entries.failures, leases.failures),
                            alone, iif(batch, x'', payload)
                     FROM leases CROSS JOIN entries USING (token) WHERE token = ?";
        claim.entries = self.rows(query, [claim.token], |row| read_entry(row).map(Some))?;
        if claim.entries.is_empty() {
            self.run("DELETE FROM leases WHERE token = ?", [claim.token])?;
        }
        Ok(claim)
    }

    fn take_due(&self, request: &ClaimRequest) -> Result<Option<Claim>> {
        let query = "SELECT id, time, due, failures, alone, payload, rowid FROM entries
                     WHERE task = ? AND token IS NULL AND failed_at IS NULL AND time <= ? ORDER BY time";
        let (mut rows, mut limit) = (Vec::<i64>::new(), request.limit);
        let entries = self.rows(query, (self.number, self.now), |row| {
            if rows.len() == limit {
                return Ok(None);
            }
            let entry = read_entry(row)?;
            if entry.alone || entry.payload.len() > LARGEST_IN_BATCH {
                if !rows.is_empty() {
                    return Ok(None);
                }
                limit = 1;
            }
            rows.push(row.get(6)?);
            Ok(Some(entry))
        })?;
        let Some(first) = entries.first() else { return Ok(None) };

        let (is_batch, until) = (entries.len() > 1, self.uptime + request.length);
        self.run(
            "INSERT INTO leases (task, name, renewed, until, since, host, batch, due, failures)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                self.number,
                request.lease,
                self.uptime,
                until,
                self.now,
                request.host,
                is_batch,
                first.due,
                first.failures,
            ),
        )?;
        let token = self.last_row_number();
        for row in rows {
            self.run("UPDATE entries SET token = ? WHERE rowid = ?", (token, row))?;
        }
        let (lease, host) = (request.lease.into(), request.host.into());
        Ok(Some(Claim {
            origin: Origin::New,
            lease,
            token,
            since: self.now,
            host,
            is_batch,
            entries,
            ..Claim::default()
        }))
    }

    pub fn renew(&self, lease: &str, length: Micros) -> Result<bool> {
        let sql = "UPDATE leases SET renewed = ?1, until = ?1 + ?2 WHERE task = ?3 AND name = ?4 AND until > 0";
        Ok(self.run(sql, (self.uptime, length, self.number, lease))? > 0)
    }

    pub fn attend(&self, worker: &str, length: Micros) -> Result<()> {
        self.run("REPLACE INTO workers VALUES (?1, ?2, ?3, ?3 + ?4)", (self.number, worker, self.uptime, length))?;
        self.run("DELETE FROM workers WHERE task = ?1 AND (until <= ?2 OR renewed > ?2)", (self.number, self.uptime))?;
        Ok(())
    }

    pub fn settle(&self, settlement: &Settlement) -> Result<bool> {
        let query = "SELECT token, step, until = 0 FROM leases WHERE task = ? AND name = ?";
        let lease = self.row(query, (self.number, &settlement.lease), |row| <(i64, u32, bool)>::try_from(row))?;
        let Some((token, step, has_lapsed)) = lease else { return Ok(false) };
        let left = || self.value::<i64>("SELECT count(*) FROM entries WHERE token = ?", [token]);
        if has_lapsed && left()? > Some(settlement.fates.len() as i64) {
            return Ok(false);
        }
        if settlement.step <= step {
            return Ok(true);
        }
        settlement.fates.iter().try_for_each(|(id, fate)| self.release(token, id, *fate))?;
        if self.run(
            "DELETE FROM leases WHERE token = ?1 AND NOT EXISTS (SELECT 1 FROM entries WHERE token = ?1)",
            [token],
        )? == 0
        {
            self.run("UPDATE leases SET step = ? WHERE token = ?", (settlement.step, token))?;
        }
        if !self.is_defined {
            return self.drop_if_unused().map(|()| true);
        }
        let Settlement { totals: [completed, skipped, failed, timed_out], last_success, progress, .. } = settlement;
        self.run(
            "UPDATE tasks
             SET completed = completed + ?1, skipped = skipped + ?2, failed = failed + ?3, timed_out = timed_out + ?4,
                 last_success = coalesce(?5, last_success), progress = coalesce(?6, progress),
                 triggered = iif(?7, NULL, triggered)
             WHERE task = ?8",
            (completed, skipped, failed, timed_out, last_success, progress, settlement.takes_trigger, self.number),
        )?;
        self.add_to_history(&settlement.records)?;
        Ok(true)
    }

    fn release(&self, token: i64, id: &Id, fate: Fate) -> Result<()> {
        let key @ (task, id, _) = (self.number, &id.0, token);
        let was_unchanged = match fate {
            Fate::Remove => self.run("DELETE FROM entries WHERE task = ? AND id = ? AND +token = ? AND changed = 0", key)?,
            Fate::Wait { time, failures, alone } => self.run(
                "UPDATE entries SET token = NULL, time = ?, failures = ?, alone = ?
                 WHERE task = ? AND id = ? AND +token = ? AND changed = 0",
                (time, failures, alone, task, id, token),
            )?,
            Fate::Fail => self.run(
                "UPDATE entries SET token = NULL, failed_at = ? WHERE task = ? AND id = ? AND +token = ? AND changed = 0",
                (self.now, task, id, token),
            )?,
        } > 0;
        if !was_unchanged {
            self.run("DELETE FROM entries WHERE task = ? AND id = ? AND +token = ? AND changed = 2", key)?;
            self.run("UPDATE entries SET token = NULL, changed = 0 WHERE task = ? AND id = ? AND +token = ?", key)?;
        }
        Ok(())
    }

    fn add_to_history(&self, records: &[Record]) -> Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        for record in records {
            let values = (self.number, record.ending.status.is_failure(), record.pack());
            self.run("INSERT INTO history (task, failure, record) VALUES (?, ?, ?)", values)?;
        }
        let sql = "DELETE FROM history WHERE task = ?1
                   AND number <= (SELECT number FROM history WHERE task = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2)
                   AND (NOT failure OR number <=
                        (SELECT number FROM history WHERE task = ?1 AND failure ORDER BY number DESC LIMIT 1 OFFSET ?2))";
        self.run(sql, (self.number, KEPT_RECORDS as i64)).map(drop)
    }
}

/// A column of the wrong type leaves the entry without a payload, so that it fails alone.
fn read_entry(row: &Row) -> Result<Entry> {
    let id = Id(row.get_ref(0)?.as_bytes().unwrap_or_default().into());
    let (time, due, failures, alone, payload) =
        (|| Ok((row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?)))()
            .unwrap_or_else(|_: rusqlite::Error| Default::default());
    Ok(Entry { id, time, due, failures, alone, payload, series: None })
}
