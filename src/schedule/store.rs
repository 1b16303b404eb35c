//! What a store does. It keeps entries and leases, and knows nothing of retries or occurrences.
//!
//! An entry is waiting, held under one lease, or failed. Each method is atomic, and does no harm
//! if it arrives twice.

use std::os::fd::BorrowedFd;

use super::error::Result;
use super::name::{Id, Name};
use super::record::{Record, Totals};
use super::time::Micros;

pub trait Store: Send + Sync {
    /// The clock by which the task's entries come due.
    fn now(&self, task: &Name) -> Result<Micros>;

    /// Sets or replaces entries. One that is held stays so, and waits for its new time afterwards.
    fn put(&self, task: &Name, entries: &[NewEntry]) -> Result<()>;

    /// As [`Self::put`], with the payload that the entry has. False if there is none.
    fn shift(&self, task: &Name, id: &Id, time: Micros) -> Result<bool>;

    fn cancel(&self, task: &Name, id: &Id) -> Result<bool>;

    /// `None` if there is no such entry, or it has failed.
    fn time_of(&self, task: &Name, id: &Id) -> Result<Option<Micros>>;

    /// Notes a trigger, and makes the cron entry due. False if the task is no cron task.
    fn trigger(&self, task: &Name) -> Result<bool>;

    fn set_paused(&self, task: &Name, paused: bool) -> Result<()>;

    /// Makes up to `limit` entries due that had failed by a time, and says how many.
    fn revive(&self, task: &Name, failed_by: Micros, limit: usize) -> Result<usize>;

    /// Deletes all of a task but the leases that are alive, whose entries are cancelled.
    fn forget(&self, task: &Name) -> Result<()>;

    fn tasks(&self) -> Result<Vec<Name>>;

    fn summary(&self, task: &Name) -> Result<Option<Summary>>;

    /// The last to end comes first. A record that can't be read is left out.
    fn history(&self, task: &Name, limit: usize) -> Result<Vec<Record>>;

    /// Says that a task is a cron task or, with `None`, an ordinary one. Without `replace`, what
    /// was said before stands.
    fn define(&self, task: &Name, cron: Option<&CronDefinition>, replace: bool) -> Result<()>;

    fn cron(&self, task: &Name) -> Result<Option<CronState>>;

    /// Gives, in this order: the lease that has the request's name already, a lease that has
    /// lapsed, or a new lease on the earliest entries that are due.
    fn claim(&self, task: &Name, request: &ClaimRequest) -> Result<Look>;

    /// False if the lease is gone, or has been given out as lapsed.
    fn renew(&self, task: &Name, lease: &str, length: Micros) -> Result<bool>;

    /// A lease ends with the fate of its last entry. False if the lease is gone, or has been given
    /// out as lapsed and would not end; nothing is changed then.
    fn settle(&self, task: &Name, settlement: &Settlement) -> Result<bool>;

    /// Counts a worker as alive for so long from now.
    fn attend(&self, tasks: &[Name], worker: &str, length: Micros) -> Result<()>;

    /// `None` if no other process can reach the store.
    fn listen(&self) -> Result<Option<Box<dyn Bell>>>;
}

/// Rings when a task may have work sooner than its workers think.
pub trait Bell {
    /// Readable when it has rung.
    fn descriptor(&self) -> BorrowedFd<'_>;

    fn take(&self) -> Rung;

    /// Is called now and then, for one that may lose track of its store.
    fn refresh(&self) {}
}

pub enum Rung {
    For(Vec<Name>),
    ForAll,
}

pub struct NewEntry {
    pub id: Id,
    pub time: Micros,
    pub payload: Vec<u8>,
}

/// An entry with a larger payload is claimed alone, which bounds the size of a batch.
pub const LARGEST_IN_BATCH: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: Id,
    /// When it may be claimed.
    pub time: Micros,
    /// What it runs for. A retry has a later time, and the same `due`.
    pub due: Micros,
    pub failures: u32,
    /// Whether it is kept out of batches.
    pub alone: bool,
    /// Empty if the entry is damaged, or in a batch whose lease is not new.
    pub payload: Vec<u8>,
}

pub struct CronDefinition {
    /// The expression and its zone. Nothing changes if the store has this text already.
    pub schedule: String,
    pub since: Micros,
    /// The first occurrence after `since`.
    pub first: Micros,
}

#[derive(Clone, Debug)]
pub struct CronState {
    pub schedule: String,
    pub since: Micros,
    /// When the earliest trigger came that no settlement has taken.
    pub triggered: Option<Micros>,
    /// From the last settlement that had any.
    pub progress: Vec<u8>,
}

pub struct ClaimRequest<'a> {
    /// The name for the lease, which no other ever has.
    pub lease: &'a str,
    pub length: Micros,
    pub host: &'a str,
    /// With 0, only a lease that has lapsed is looked for.
    pub limit: usize,
    /// Nothing is claimed from a task that has been defined as the other kind.
    pub is_cron: bool,
}

#[derive(Debug, Default)]
pub struct Look {
    pub now: Micros,
    /// False if the task has been forgotten, or the store has lost it.
    pub is_defined: bool,
    pub claim: Option<Claim>,
    /// The earliest entry that is left waiting, unless the task is paused.
    pub next_entry: Option<Micros>,
    pub next_lapse: Option<Micros>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub origin: Origin,
    pub lease: String,
    pub token: i64,
    pub since: Micros,
    pub host: String,
    /// Whether it began with more than one entry. If not, that one is given as it was then.
    pub is_batch: bool,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    New,
    /// The same request was carried out before, and its answer was lost.
    Repeated,
    Lapsed,
}

/// What becomes of a held entry, unless it has been set or cancelled since it was claimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Remove,
    Wait { time: Micros, failures: u32, alone: bool },
    Fail,
}

#[derive(Clone, Debug, Default)]
pub struct Settlement {
    pub lease: String,
    /// Rises from 1 with each settlement of the lease. One that does not is a repeat, and ignored.
    pub step: u32,
    pub fates: Vec<(Id, Fate)>,
    pub records: Vec<Record>,
    /// To add.
    pub totals: Totals,
    pub last_success: Option<Micros>,
    pub progress: Option<Vec<u8>>,
    pub takes_trigger: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// With those whose lease has lapsed.
    pub waiting: i64,
    /// Those of the waiting that are due.
    pub overdue: i64,
    pub running: i64,
    pub failed: i64,
    pub paused: bool,
    /// The earliest time of those that wait.
    pub next: Option<Micros>,
    pub workers: i64,
    pub last_success: Option<Micros>,
    pub totals: Totals,
}
