//! What a store has of a task, besides its entries.

use super::name::Name;
use super::record::Totals;
use super::time::Micros;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CronState {
    /// The zone and the expression.
    pub schedule: String,
    pub since: Micros,
    /// When the earliest trigger came that no settlement has taken.
    pub triggered: Option<Micros>,
    /// Opaque. From the last settlement or change that had any.
    pub progress: Vec<u8>,
    /// Opaque. Earlier releases neither read nor write it.
    pub terms: Vec<u8>,
}

/// A cron task's one entry, which only says when a worker should look at the task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CronEntry {
    pub time: Micros,
    pub failures: u32,
}

/// What [`TaskChange`] compares and writes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    /// `None` for an ordinary task.
    pub cron: Option<CronState>,
    /// `None` if there is none, or it has been cancelled.
    pub entry: Option<CronEntry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskState {
    pub outlook: Outlook,
    /// `None` unless the task is defined.
    pub definition: Option<Definition>,
    /// Whether a lease holds the cron entry.
    pub is_entry_held: bool,
    /// When the oldest lease that is alive was claimed.
    pub oldest_lease: Option<Micros>,
    /// The mark of its [`Pace`](super::Pace).
    pub paced_until: Option<Micros>,
    pub totals: Totals,
    /// The notes of the workers that are alive. That of an earlier release's worker is empty.
    pub workers: Vec<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct TaskChange {
    pub task: Name,
    /// Both as in [`TaskState`].
    pub expected: Option<Definition>,
    pub expects_entry_held: bool,
    /// Its entry is always set, with its time as its `due`, or else cancelled.
    pub new: Definition,
}

#[derive(Clone, Debug)]
pub struct Attendance {
    pub task: Name,
    /// Opaque, short and never empty.
    pub note: Vec<u8>,
}

/// When a task next needs a worker, whatever its kind and its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    pub now: Micros,
    pub is_defined: bool,
    /// The earliest entry that waits, unless the task is paused.
    pub next_entry: Option<Micros>,
    pub next_lapse: Option<Micros>,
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
    pub missed: i64,
    pub now: Micros,
    pub cron: Option<CronState>,
    /// As [`TaskState::workers`].
    pub notes: Vec<Vec<u8>>,
}

/// A summary for which the store may have stopped counting.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    pub summary: Summary,
    /// A larger number of waiting or failed entries only says that there are more than this. If so many
    /// wait, the number of the overdue only says whether there are any.
    pub most: i64,
}

impl Glance {
    pub fn exact(summary: Summary) -> Self {
        Self { summary, most: i64::MAX }
    }
}
