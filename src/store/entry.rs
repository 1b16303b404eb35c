//! An entry, as it goes into a store and comes out.

use super::name::Id;
use super::time::Micros;

/// An entry with a larger payload is claimed alone, which bounds the size of a batch.
pub const LARGEST_IN_BATCH: usize = 64 << 10;

pub struct NewEntry {
    pub id: Id,
    pub time: Micros,
    pub payload: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub id: Id,
    /// When it may be claimed.
    pub time: Micros,
    /// What it runs for. A retry has a later time, and the same `due`.
    pub due: Micros,
    /// Without the last, once it has failed for good.
    pub failures: u32,
    /// Whether it is kept out of batches.
    pub alone: bool,
    /// Empty if the entry is damaged, or in a batch whose lease is not new.
    pub payload: Vec<u8>,
    /// `None` unless it repeats.
    pub series: Option<StoredSeries>,
}

/// What makes an entry repeat. Both parts are opaque.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredSeries {
    pub rule: Vec<u8>,
    pub progress: Vec<u8>,
}

/// In the order of the PHP enum's cases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryState {
    Waiting,
    /// A lease holds it.
    Running,
    Failed,
}

/// An entry as a client reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredEntry {
    pub entry: Entry,
    pub state: EntryState,
    /// `None` unless it has failures, or has failed.
    pub last_error: Option<String>,
    /// Its place among the entries of its state, in a form of the store's choice.
    pub cursor: Vec<u8>,
}

impl StoredEntry {
    /// With the last, if it has failed for good.
    pub fn failures(&self) -> u32 {
        self.entry.failures.saturating_add((self.state == EntryState::Failed).into())
    }

    pub fn series(&self) -> Option<&StoredSeries> {
        self.entry.series.as_ref()
    }
}

#[derive(Debug, Default)]
pub struct Page {
    pub entries: Vec<StoredEntry>,
    pub is_last: bool,
}

/// What a change has found under its id.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Touched {
    #[default]
    Missing,
    Changed,
    /// It is left as it is, since the rules have to say what the change means.
    Repeating,
}

pub struct Rewrite {
    pub series: StoredSeries,
    /// `None` keeps the payload.
    pub payload: Option<Vec<u8>>,
    /// With this, the entry counts as set: it is no longer failed, and outlasts the fate of its claim.
    /// An entry that is new has one.
    pub timing: Option<Timing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub time: Micros,
    pub due: Micros,
    pub failures: u32,
}

#[derive(Debug, PartialEq)]
pub enum Swap {
    Done,
    /// Nothing was changed. This is the entry as it is now, whatever snapshot a transaction has.
    Differs(Option<Box<StoredEntry>>),
}
