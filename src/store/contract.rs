//! What a store does. It keeps entries and leases, and knows nothing of retries or occurrences.
//!
//! An entry is waiting, held under one lease, or failed. Each method is atomic for one task, and does
//! no harm if it arrives twice. One that takes many tasks makes a number of round trips that does not
//! grow with them. Bytes that are called *opaque* belong to the rules, and a store never looks inside.

use std::ops::{Deref, Range};
use std::os::fd::BorrowedFd;
use std::sync::Arc;
use std::time::Duration;

use super::counts::{Counted, Slot};
use super::entry::{EntryState, NewEntry, Page, Rewrite, StoredEntry, Swap, Touched};
use super::error::Result;
use super::lease::{Claim, ClaimRequest, Look, Seal, Settlement, Tended, Tending};
use super::name::{Id, Name};
use super::record::{Record, Status};
use super::task::{Attendance, Glance, Outlook, Summary, TaskChange, TaskState};
use super::time::Micros;

/// A result for each item of a call, in their order. One task's trouble leaves the others alone.
pub type Each<T> = Vec<Result<T>>;

/// A store that any thread may use, as all may but one that goes through the application's connection.
pub type SharedStore = Arc<dyn Store + Send + Sync>;

/// Gives it the methods that the rules add to `dyn Store`.
impl Deref for dyn Store + Send + Sync {
    type Target = dyn Store;

    fn deref(&self) -> &Self::Target {
        self
    }
}

pub trait Store {
    /// The clock by which the task's entries come due.
    fn now(&self, task: &Name) -> Result<Micros>;

    /// The same store, for calls that give up after so long. What a background thread does through it
    /// is not delayed by any stream of other calls.
    fn with_patience(&self, patience: Duration) -> SharedStore;

    /// Names the server that has the task, as far as is known without asking. An outage is a server's.
    fn server_of(&self, task: &Name) -> String;

    // Entries. Those that write are refused for a cron task.

    /// Sets or replaces entries, which no longer repeat. One that is held stays so, and waits for its
    /// new time afterwards.
    fn put(&self, task: &Name, entries: &[NewEntry]) -> Result<()>;

    /// As [`Self::put`], but false if the entry is waiting, or has been set since it was claimed.
    fn add(&self, task: &Name, entry: &NewEntry) -> Result<bool>;

    /// As [`Self::put`], for `delay` after now. Those that one process pushes come with rising ids,
    /// and are claimed in that order if their times are equal.
    fn push(&self, task: &Name, id: &Id, delay: Micros, payload: &[u8]) -> Result<()>;

    /// As [`Self::put`], with the payload that the entry has.
    fn reschedule(&self, task: &Name, id: &Id, time: Micros) -> Result<Touched>;

    /// Makes an entry that waits or has failed due by now, for the same `due`. One that has failed
    /// has no failures afterwards. One that is held counts as missing.
    fn hasten(&self, task: &Name, id: &Id) -> Result<Touched>;

    /// Writes a repeating entry, if the entry's [`StoredEntry::series`] and whether it is held are as
    /// in `expected`, where `None` says that there is no entry. The first such write moves the task,
    /// or the whole of an SQLite file, to format 2. That is refused while a worker without a note is
    /// alive there.
    fn swap(&self, task: &Name, id: &Id, expected: Option<&StoredEntry>, new: &Rewrite) -> Result<Swap>;

    fn cancel(&self, task: &Name, id: &Id) -> Result<bool>;

    /// Cancels a share of the task's entries, in well under 50 ms. Says how many, and whether any are left.
    fn clear_some(&self, task: &Name) -> Result<(usize, bool)>;

    /// Makes up to `limit` entries due that had failed by a time, and says how many.
    fn revive(&self, task: &Name, failed_by: Micros, limit: usize) -> Result<usize>;

    /// `None` if there is no such entry, or it has failed.
    fn time_of(&self, task: &Name, id: &Id) -> Result<Option<Micros>>;

    fn entry(&self, task: &Name, id: &Id) -> Result<Option<StoredEntry>>;

    /// The entries behind a [`StoredEntry::cursor`]: the waiting by their time, the failed by when they
    /// failed. A page has at most `limit` entries and a few MiB, and takes well under 50 ms however
    /// many have the same time. A cron task's own entry is never among them.
    fn entries(&self, task: &Name, state: EntryState, after: Option<&[u8]>, limit: usize) -> Result<Page>;

    // Tasks.

    fn tasks(&self) -> Result<Vec<Name>>;

    /// An unknown task has the default state, with the time.
    fn read_tasks(&self, tasks: &[Name]) -> Each<TaskState>;

    /// Defines tasks, and adds those that are unknown. Each is false, and changes nothing, unless the
    /// task is as expected. It works on a Redis that has reached `maxmemory`.
    fn write_tasks(&self, changes: &[TaskChange]) -> Each<bool>;

    /// Counts a worker as alive for so long from now, for those of the tasks that are known, and then
    /// reads them. With a length of zero the worker leaves.
    fn check_in(&self, worker: &str, length: Micros, tasks: &[Attendance]) -> Each<TaskState>;

    /// Only reads, and is cheap enough to follow each [`Rung::ForAll`].
    fn peek(&self, tasks: &[Name]) -> Each<Outlook>;

    /// `None` for an unknown task.
    fn summaries(&self, tasks: &[Name]) -> Each<Option<Summary>>;

    /// As [`Self::summaries`], but quick however many entries there are.
    fn glances(&self, tasks: &[Name]) -> Each<Option<Glance>> {
        self.summaries(tasks).into_iter().map(|summary| Ok(summary?.map(Glance::exact))).collect()
    }

    fn set_paused(&self, task: &Name, paused: bool) -> Result<()>;

    /// Deletes all of a task but the leases that are alive, whose entries are cancelled.
    fn forget(&self, task: &Name) -> Result<()>;

    /// Adds a run that no claim has led to, to the history and the totals. The task is added if it is
    /// unknown. Its definition and its entries stay as they are.
    fn record(&self, task: &Name, record: &Record) -> Result<()>;

    /// The last to end comes first. A record that can't be read is left out.
    fn history(&self, task: &Name, limit: usize) -> Result<Vec<Record>>;

    /// How and when the first of each task's [`Self::history`] ended.
    fn last_endings(&self, tasks: &[Name]) -> Each<Option<(Status, Micros)>>;

    // Counts. A task's go when it is forgotten.

    /// Adds to each slot that has the same period, and replaces any other. So this does harm if it
    /// arrives twice. The counts of an unknown task are dropped.
    fn add_counts(&self, counts: &[(Counted, Vec<Slot>)]) -> Each<()>;

    /// The slots with these numbers that are in use, in any order.
    fn counts(&self, tasks: &[Counted], slots: Range<u32>) -> Each<Vec<Slot>>;

    // Leases.

    /// Gives, in this order: the lease that has the request's name already, a lease that has
    /// lapsed, or a new lease on the earliest entries that are due.
    fn claim(&self, task: &Name, request: &ClaimRequest) -> Result<Look>;

    /// Renews leases, keeps their notes and says which of their runs are to be killed. One that asks
    /// for neither a length nor a note only reads.
    fn tend(&self, leases: &[Tending]) -> Each<Tended>;

    /// A lease ends with the fate of its last entry. False if the lease is gone, or has been given
    /// out as lapsed and would not end; nothing is changed then.
    fn settle(&self, task: &Name, settlement: &Settlement) -> Result<bool>;

    /// The leases that are alive, with their entries in the order of the claim and without payloads.
    fn leases(&self, tasks: &[Name]) -> Each<Vec<Claim>>;

    /// Adds the id to the lease's [`Claim::killed`]. False unless the lease is alive and holds that entry.
    fn mark_killed(&self, task: &Name, lease: &str, id: &Id) -> Result<bool>;

    // Completing, which ends an entry in the application's own transaction.

    /// Whether [`Self::complete`] can ever be true here. If not, there is no need to seal.
    fn can_complete(&self) -> bool {
        false
    }

    /// Marks the entry as completed, if the lease with this token holds it and it has not been set,
    /// cancelled, completed or sealed since. Setting it afterwards leaves the mark. Setting a cron
    /// task's entry, as a trigger does, is no obstacle.
    fn complete(&self, _task: &Name, _token: i64, _id: &Id) -> Result<bool> {
        Ok(false)
    }

    /// Rules out any later [`Self::complete`] of these entries under the lease, and says what each had
    /// come to. It waits for no transaction.
    fn seal(&self, _task: &Name, _token: i64, ids: &[Id]) -> Result<Vec<Seal>> {
        Ok(vec![Seal::Open; ids.len()])
    }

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
