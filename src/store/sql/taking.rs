//! Taking the entries that are due under a new lease.

use super::backlog::Bookmark;
use super::connection::{Answer, Dialect};
use super::dialect::WAITS;
use super::entry_row::EntryRow;
use super::lease_row::LeaseRow;
use super::statement::arguments;
use super::task::Task;
use crate::store::{Claim, ClaimRequest, LARGEST_IN_BATCH, Look, Micros, Origin};

impl Task<'_> {
    pub fn serves(&self, request: &ClaimRequest) -> bool {
        self.is_defined && self.is_cron == request.is_cron
    }

    /// For a request without limits. `None` leaves it to a claim from the head.
    pub fn claim_from(&self, bookmark: &Bookmark, request: &ClaimRequest) -> Answer<Option<Look>> {
        if !self.serves(request) || self.is_paused || self.lease_named(request.lease, "")?.is_some() {
            return Ok(None);
        }
        let Some((lease, mut claim)) = self.take_due(request, request.limit, Some(bookmark))? else { return Ok(None) };
        self.add_schedule_to(&mut claim)?;
        // The worker comes back until a claim from the head has told it of all entries and leases.
        let (next_entry, next_lapse) = (Some(self.now), Some(self.wall_time(lease.lapses_at)));
        Ok(Some(Look { now: self.now, is_defined: true, claim: Some(claim), next_entry, next_lapse }))
    }

    pub fn take_due(
        &self,
        request: &ClaimRequest,
        limit: usize,
        from: Option<&Bookmark>,
    ) -> Answer<Option<(LeaseRow, Claim)>> {
        let rows = self.lock_due(limit, from)?;
        let Some(first) = rows.first().map(|row| &row.entry) else { return Ok(None) };
        let (&ClaimRequest { lease, host, length, .. }, is_batch) = (request, rows.len() > 1);
        let until = self.uptime.get().saturating_add(length);
        self.run(
            "INSERT INTO mexti_leases (task, name, renewed, until, since, host, batch, due, failures)
             VALUES (?, ?, ?u, ?, ?, ?, ?, ?, ?)",
            arguments![&self.key, lease, until, self.now, host, is_batch, first.due, first.failures],
        )?;
        let Some(lease) = self.lease_named(lease, "")? else { return Ok(None) };
        self.update_entries(&rows, "token = ?3", arguments![lease.token])?;
        let claim = lease.claim(Origin::New, rows);
        Ok(Some((lease, claim)))
    }

    /// The earliest entries that are due and can go in one batch.
    fn lock_due(&self, limit: usize, from: Option<&Bookmark>) -> Answer<Vec<EntryRow>> {
        let stretch = match (from, self.dialect) {
            (None, _) => "",
            (_, Dialect::Mysql) => "AND (time > ?3 OR (time = ?3 AND id >= ?4))",
            _ => "AND (time, id) >= (?3, ?4)",
        };
        let (entries, place, locking) = (self.dialect.by_state(), self.dialect.place(), self.dialect.unless_locked());
        let query = format!(
            "{entries} WHERE task = ?1 AND {WAITS} AND time <= ?2 {stretch} ORDER BY time, {place} LIMIT {limit} {locking}"
        );
        let payload = format!("CASE WHEN length(e.payload) <= {LARGEST_IN_BATCH} THEN e.payload END");
        let (time, id) = from.map(|(time, id)| (*time, id)).unzip();
        let mut rows = self.entry_rows(&payload, &query, arguments![&self.key, self.now, time, id])?;
        let is_alone = |row: &EntryRow| row.entry.alone || row.size > LARGEST_IN_BATCH;
        rows.truncate(rows.iter().position(is_alone).map_or(limit, |place| place.max(1)));
        match rows.first().filter(|first| first.size > LARGEST_IN_BATCH) {
            Some(first) => Ok(Vec::from_iter(self.entry(&first.entry.id, "e.payload")?)),
            None => Ok(rows),
        }
    }

    pub fn earliest_after(&self, time: Micros) -> Answer<Option<Micros>> {
        let entries = self.dialect.by_state();
        let query = format!("SELECT time FROM {entries} WHERE task = ? AND {WAITS} AND time > ? ORDER BY time LIMIT 1");
        Ok(self.row(&query, arguments![&self.key, time])?.maybe_time())
    }
}
