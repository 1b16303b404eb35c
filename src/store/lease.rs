//! A lease: claiming entries under it, tending it, and settling them.

use std::ops::Range;

use super::entry::Entry;
use super::name::{Id, Name};
use super::record::{Record, Totals};
use super::task::CronState;
use super::time::Micros;

#[derive(Clone, Copy, Default)]
pub struct ClaimRequest<'a> {
    /// The name for the lease, which no other ever has. It is ASCII, and has up to 100 bytes.
    pub lease: &'a str,
    pub length: Micros,
    pub host: &'a str,
    /// With 0, only a lease that has lapsed is looked for.
    pub limit: usize,
    /// Nothing is claimed from a task that has been defined as the other kind.
    pub is_cron: bool,
    /// No new lease is made while the task has so many. The end of one of them then rings the bell.
    pub max_leases: Option<usize>,
    pub pace: Option<Pace>,
}

/// A task has a mark, which is first brought up to now. An entry is claimed only while the mark is at
/// most `slack` ahead of now, and moves it on by `interval`. A mark that is further ahead than both
/// together is from a wrong clock or an earlier pace, and is brought back to that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub interval: Micros,
    pub slack: Micros,
}

#[derive(Debug, Default)]
pub struct Look {
    pub now: Micros,
    /// False if the task has been forgotten, or the store has lost it.
    pub is_defined: bool,
    pub claim: Option<Claim>,
    /// When the request could next get an entry that is left waiting. `None` while the task is paused,
    /// or has its `max_leases`.
    pub next_entry: Option<Micros>,
    pub next_lapse: Option<Micros>,
}

#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub origin: Origin,
    pub lease: String,
    pub token: i64,
    pub since: Micros,
    pub host: String,
    /// Whether it began with more than one entry. If not, that one is given as it was then.
    pub is_batch: bool,
    pub entries: Vec<Entry>,
    /// For a cron task.
    pub cron: Option<CronState>,
    /// The last pause of the task that has ended. Only a claim with a cron entry or a repeating one needs it.
    pub pause: Option<Range<Micros>>,
    /// The last [`Tending::note`].
    pub note: Vec<u8>,
    /// The entries whose runs have been told to end.
    pub killed: Vec<Id>,
    /// In a lapsed claim, the entries that are [`Seal::Completed`]. Each comes with the series that it was
    /// claimed with. All its entries are sealed. One that would be [`Seal::Locked`] is left out, and the
    /// lease is given out again for it later.
    pub completed: Vec<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    New,
    /// The same request was carried out before, and its answer was lost.
    Repeated,
    Lapsed,
}

#[derive(Clone, Debug)]
pub struct Tending {
    pub task: Name,
    pub lease: String,
    /// From now.
    pub length: Option<Micros>,
    /// Opaque, and up to 40 KiB. It goes with its lease.
    pub note: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tended {
    /// False if the lease is gone, or has been given out as lapsed.
    pub is_held: bool,
    pub killed: Vec<Id>,
}

/// What a held entry had come to when it was sealed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seal {
    /// A completion has been committed, whatever has been done to the entry since.
    Completed,
    /// It has been set or cancelled, and not completed.
    Changed,
    /// Nothing has been committed.
    Open,
    /// It is not sealed: an open transaction has it, and may yet commit a completion. Ask again, or
    /// give it no fate and let the lease lapse.
    Locked,
    /// The lease does not hold it any more.
    Lost,
}

/// What becomes of a held entry, unless it has been set or cancelled since it was claimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Remove,
    Wait { time: Micros, failures: u32, alone: bool },
    Fail,
}

/// How far a repeating entry has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Advance {
    pub id: Id,
    /// Goes with the entry's fate.
    pub due: Micros,
    /// Is kept if the entry still repeats, even if it has been set since it was claimed.
    pub progress: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Settlement {
    pub lease: String,
    /// Rises from 1 with each settlement of the lease. One that does not is a repeat, and ignored.
    pub step: u32,
    pub fates: Vec<(Id, Fate)>,
    /// For entries that have a fate here, with which each goes: the reason of its failure, up to 1 KiB.
    pub errors: Vec<(Id, String)>,
    /// For entries that have a fate here.
    pub advances: Vec<Advance>,
    /// For entries that have a [`Fate::Wait`] here, with which each goes: a new payload.
    pub payloads: Vec<(Id, Vec<u8>)>,
    pub records: Vec<Record>,
    /// To add.
    pub totals: Totals,
    /// To add.
    pub missed: i64,
    pub last_success: Option<Micros>,
    /// A cron task's.
    pub progress: Option<Vec<u8>>,
    pub takes_trigger: bool,
}
