//! An entry as its table has it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::connection::Dialect;
use super::row::Row;
use super::statement::Key;
use crate::store::{Entry, EntryState, Id, Micros, Seal, StoredEntry, StoredSeries};

// The bits of `changed`, which say what has happened to an entry under its lease. An SQLite file has
// only the first two, as earlier releases expect.
pub const SET: i64 = 1;
pub const CANCELLED: i64 = 2;
pub const COMPLETED: i64 = 4;
pub const SEALED: i64 = 8;

/// The condition for an entry that has not been cancelled.
pub const EXISTS: &str = "(changed & 2) = 0";

/// `changed`, once the entry has been set.
pub const AFTER_SETTING: &str = "CASE WHEN e.token IS NULL THEN 0 ELSE (e.changed & 12) | 1 END";

pub struct EntryRow {
    pub place: Key,
    pub entry: Entry,
    pub failed_at: Option<Micros>,
    pub token: Option<i64>,
    pub changed: i64,
    pub error: Option<String>,
    /// The series that it had when it was claimed, if that has been rewritten since. An empty one is none.
    claimed: Option<StoredSeries>,
    /// Of the payload, even if that was not read.
    pub size: usize,
}

/// What a plain entry lacks, as a MessagePack array.
#[derive(Default, Serialize, Deserialize)]
struct Details {
    error: Option<String>,
    series: Option<Series>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    claimed: Option<Series>,
}

/// Its rule and its progress.
type Series = (ByteBuf, ByteBuf);

impl EntryRow {
    /// What [`Self::read`] takes, from the table `e`.
    pub fn columns(dialect: Dialect, payload: &str) -> String {
        let number = if dialect.is_server() { "" } else { "e.rowid, " };
        format!(
            "{number}e.id, e.time, e.due, e.failures, e.alone, e.failed_at, e.token, e.changed, e.details,
             length(e.payload), {payload}"
        )
    }

    /// A column of the wrong type leaves the entry without a payload, so that it fails alone.
    pub fn read(dialect: Dialect, mut row: Row) -> Self {
        let number = (!dialect.is_server()).then(|| row.key(dialect));
        let id = row.id();
        let place = number.unwrap_or_else(|| Key::Bytes(id.0.clone()));
        let numbers = [row.maybe_int(), row.maybe_int(), row.maybe_int(), row.maybe_int()];
        let [time, due, failures, alone] = numbers.map(Option::unwrap_or_default);
        let (failed_at, token, changed, details) = (row.maybe_time(), row.maybe_int(), row.int(), row.bytes());
        let details = if details.is_empty() { Some(Details::default()) } else { rmp_serde::from_slice(&details).ok() };
        let is_whole = numbers.iter().all(Option::is_some) && details.is_some();
        let Details { error, series, claimed } = details.unwrap_or_default();
        let size = row.count() as usize;
        let entry = Entry {
            id,
            time: Micros(time),
            due: Micros(due),
            failures: failures.try_into().unwrap_or_default(),
            alone: alone != 0,
            payload: if is_whole { row.bytes() } else { Vec::new() },
            series: series.map(unpack_series),
        };
        Self { place, entry, failed_at, token, changed, error, claimed: claimed.map(unpack_series), size }
    }

    /// What it was claimed with. An empty one is none.
    pub fn claimed_series(&self) -> StoredSeries {
        self.claimed.clone().or_else(|| self.entry.series.clone()).unwrap_or_default()
    }

    /// So that a lapsed claim can tell which occurrence has been completed.
    pub fn restore_series(&mut self) {
        if let Some(claimed) = self.claimed.take() {
            self.entry.series = Some(claimed).filter(|series| *series != StoredSeries::default());
        }
    }

    pub fn has(&self, bits: i64) -> bool {
        self.changed & bits != 0
    }

    /// `None` while it may yet be completed. A cron task's entry is set by each trigger, which must
    /// not undo the run that is under way.
    pub fn final_seal(&self) -> Option<Seal> {
        let is_cron = self.entry.id == Id::cron();
        match () {
            () if self.has(COMPLETED) => Some(Seal::Completed),
            () if is_cron && !self.has(SEALED) => None,
            () if self.has(CANCELLED) || (self.has(SET) && !is_cron) => Some(Seal::Changed),
            () => self.has(SEALED).then_some(Seal::Open),
        }
    }

    pub fn state(&self) -> EntryState {
        match (self.token, self.failed_at) {
            (Some(_), _) => EntryState::Running,
            (None, Some(_)) => EntryState::Failed,
            (None, None) => EntryState::Waiting,
        }
    }

    /// The numbers by which the entries of its state are in order, before their places.
    pub fn position(&self) -> [i64; 2] {
        let Micros(time) = self.entry.time;
        match (self.token, self.failed_at) {
            (Some(token), _) => [token, 0],
            (None, Some(Micros(failed_at))) => [failed_at, time],
            (None, None) => [time, 0],
        }
    }

    pub fn into_stored(self) -> StoredEntry {
        let (state, [first, second]) = (self.state(), self.position());
        let place = match &self.place {
            Key::Number(number) => number.to_be_bytes().into(),
            Key::Bytes(id) => id.clone(),
        };
        let cursor = [&[state as u8][..], &first.to_be_bytes(), &second.to_be_bytes(), &place].concat();
        let last_error = self.error.filter(|_| self.entry.failures > 0 || state == EntryState::Failed);
        StoredEntry { entry: self.entry, state, last_error, cursor }
    }
}

/// Where a page of entries begins.
pub struct Cursor {
    pub position: [i64; 2],
    pub place: Key,
}

impl Cursor {
    pub fn read(dialect: Dialect, state: EntryState, bytes: &[u8]) -> Option<Self> {
        let (&first, rest) = bytes.strip_prefix(&[state as u8])?.split_first_chunk()?;
        let (&second, place) = rest.split_first_chunk()?;
        let place = match dialect {
            Dialect::Sqlite => Key::Number(i64::from_be_bytes(place.try_into().ok()?)),
            _ => Key::Bytes(Id::new(place.strip_prefix(b":")?)?.0),
        };
        Some(Self { position: [first, second].map(i64::from_be_bytes), place })
    }
}

/// The column `details`.
pub fn details(error: Option<&str>, series: Option<&StoredSeries>, claimed: Option<&StoredSeries>) -> Option<Vec<u8>> {
    if error.is_none() && series.is_none() {
        return None;
    }
    let pack = |series: &StoredSeries| (series.rule.clone().into(), series.progress.clone().into());
    rmp_serde::to_vec(&Details { error: error.map(String::from), series: series.map(pack), claimed: claimed.map(pack) })
        .ok()
}

fn unpack_series((rule, progress): Series) -> StoredSeries {
    StoredSeries { rule: rule.into_vec(), progress: progress.into_vec() }
}
