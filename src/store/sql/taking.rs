//! Taking the entries that are due under a new lease.

use super::backlog::Bookmark;
use super::connection::{Answer, Dialect};
use super::dialect::WAITS;
use super::entry_row::EntryRow;
use super::lease_row::{HAS_LEASE_NAMED, LeaseRow};
use super::session::Session;
use super::statement::arguments;
use super::task_row::TaskRow;
use crate::store::{Claim, ClaimRequest, LARGEST_IN_BATCH, Look, Micros, Name, Origin};

pub struct Taken {
    pub lease: LeaseRow,
    pub claim: Claim,
    /// Of the entries that are left. After a bookmark it is now, so that the worker comes back until a
    /// claim from the head has told it of all entries and leases.
    pub earliest: Option<Micros>,
}

impl<'a> Session<'a> {
    /// For a request without limits. `None` leaves it to a claim from the head.
    pub fn claim_from(&'a self, name: &Name, bookmark: &Bookmark, request: &ClaimRequest) -> Answer<Option<Look>> {
        let is_repeat = format!(", {HAS_LEASE_NAMED}");
        let mut task = self.find_by(std::slice::from_ref(name), &is_repeat, "", arguments![request.lease])?.remove(0);
        if !task.serves(request) || task.is_paused || task.more.flag() {
            return Ok(None);
        }
        let Some(Taken { lease, mut claim, earliest }) = task.take_due(request, request.limit, Some(bookmark))? else {
            return Ok(None);
        };
        task.add_schedule_to(&mut claim)?;
        let next_lapse = Some(self.wall_time(lease.lapses_at));
        Ok(Some(Look { now: task.now, is_defined: true, claim: Some(claim), next_entry: earliest, next_lapse }))
    }
}

impl TaskRow<'_> {
    pub fn serves(&self, request: &ClaimRequest) -> bool {
        self.is_defined && self.is_cron == request.is_cron
    }

    pub fn take_due(&self, request: &ClaimRequest, limit: usize, from: Option<&Bookmark>) -> Answer<Option<Taken>> {
        let rows = self.lock_due(limit, from)?;
        let Some(first) = rows.first().map(|row| &row.entry) else { return Ok(None) };
        let (&ClaimRequest { lease, host, length, .. }, is_batch) = (request, rows.len() > 1);
        let until = self.uptime.get().saturating_add(length);
        self.run(
            "INSERT INTO mexti_leases (task, name, renewed, until, since, host, batch, due, failures)
             VALUES (?, ?, ?u, ?, ?, ?, ?, ?, ?)",
            arguments![&self.key, lease, until, self.now, host, is_batch, first.due, first.failures],
        )?;
        let token = "(SELECT l.token FROM mexti_leases l WHERE l.task = ?1 AND l.name = ?3)";
        self.update_entries(&rows, &format!("token = {token}"), arguments![lease])?;

        let earliest = if from.is_some() { "?2".into() } else { self.dialect.earliest("?1") };
        let mut row = self.row(&format!("SELECT {token}, {earliest}"), arguments![&self.key, self.now, lease])?;
        let lease = LeaseRow::new(self, request, row.int(), &rows);
        Ok(Some(Taken { claim: lease.claim(Origin::New, rows), lease, earliest: row.maybe_time() }))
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
