//! The store in Redis, for many hosts. Each call is one script on the keys of one task.
//!
//! The scripts use only the commands of the documented ACL, so none fails halfway for want of a right.
//! The first release works on the same keys. It leaves behind what it does not know, which must do no harm.

mod bell;
mod counts;
mod entries;
mod keys;
mod leases;
mod link;
mod records;
mod scripts;
mod tasks;
mod time;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use keys::Keys;
use leases::ClaimReply;
use link::{Link, NONE};

use crate::os;
use crate::redis::{Subscriber, TIMEOUT, Url};
use crate::store::thread_bell::ThreadBell;
use crate::store::*;

pub struct Redis(Link);

impl Redis {
    pub fn new(url: Url, namespace: &Name) -> Self {
        Self(Link { url, keys: Keys::new(namespace), patience: TIMEOUT })
    }
}

fn each<T, U>(results: Each<T>, read: impl Fn(T) -> U) -> Each<U> {
    results.into_iter().map(|result| result.map(&read)).collect()
}

fn plain(tasks: &[Name]) -> impl Iterator<Item = (&Name, Option<u8>)> {
    tasks.iter().map(|task| (task, NONE))
}

impl Store for Redis {
    fn now(&self, task: &Name) -> Result<Micros> {
        self.0.run(&scripts::NOW, task, NONE)
    }

    /// Each thread has connections of its own.
    fn with_patience(&self, patience: Duration) -> SharedStore {
        Arc::new(Self(Link { patience, ..self.0.clone() }))
    }

    fn server_of(&self, task: &Name) -> String {
        self.0.server_of(task)
    }

    fn put(&self, task: &Name, entries: &[NewEntry]) -> Result<()> {
        let entries: Vec<_> = entries.iter().map(|new| (&new.id.0, new.time, records::pack_entry(new))).collect();
        self.0.run_adding(&scripts::PUT, task, entries)
    }

    fn add(&self, task: &Name, entry: &NewEntry) -> Result<bool> {
        self.0.run_adding(&scripts::ADD, task, (&entry.id.0, entry.time, records::pack_entry(entry)))
    }

    fn push(&self, task: &Name, id: &Id, delay: Micros, payload: &[u8]) -> Result<()> {
        self.0.run_adding(&scripts::PUSH, task, (&id.0, delay, payload))
    }

    fn reschedule(&self, task: &Name, id: &Id, time: Micros) -> Result<Touched> {
        self.0.run(&scripts::RESCHEDULE, task, (&id.0, time)).map(entries::touched)
    }

    fn hasten(&self, task: &Name, id: &Id) -> Result<Touched> {
        self.0.run(&scripts::HASTEN, task, &id.0).map(entries::touched)
    }

    fn swap(&self, task: &Name, id: &Id, expected: Option<&StoredEntry>, new: &Rewrite) -> Result<Swap> {
        entries::swap(&self.0, task, id, expected, new)
    }

    fn cancel(&self, task: &Name, id: &Id) -> Result<bool> {
        self.0.run(&scripts::CANCEL, task, &id.0)
    }

    fn clear_some(&self, task: &Name) -> Result<(usize, bool)> {
        self.0.run(&scripts::CLEAR, task, NONE).map(|count| (count, false))
    }

    fn revive(&self, task: &Name, failed_by: Micros, limit: usize) -> Result<usize> {
        self.0.run(&scripts::REVIVE, task, (failed_by, limit))
    }

    fn time_of(&self, task: &Name, id: &Id) -> Result<Option<Micros>> {
        self.0.run(&scripts::TIME_OF, task, &id.0)
    }

    fn entry(&self, task: &Name, id: &Id) -> Result<Option<StoredEntry>> {
        entries::one(&self.0, task, id)
    }

    fn entries(&self, task: &Name, state: EntryState, after: Option<&[u8]>, limit: usize) -> Result<Page> {
        entries::page(&self.0, task, state, after, limit)
    }

    fn tasks(&self) -> Result<Vec<Name>> {
        let names = self.0.send::<Vec<Vec<u8>>>(&self.0.on_list("SMEMBERS", None), self.0.deadline());
        Ok(names.map_err(|why| self.0.explain(why, None))?.into_iter().filter_map(Name::new).collect())
    }

    fn read_tasks(&self, tasks: &[Name]) -> Each<TaskState> {
        each(self.0.run_each(&scripts::READ_TASK, plain(tasks)), tasks::state)
    }

    fn write_tasks(&self, changes: &[TaskChange]) -> Each<bool> {
        tasks::write(&self.0, changes)
    }

    fn check_in(&self, worker: &str, length: Micros, tasks: &[Attendance]) -> Each<TaskState> {
        let calls = tasks.iter().map(|Attendance { task, note }| (task, (worker, length, note)));
        each(self.0.run_each(&scripts::CHECK_IN, calls), tasks::state)
    }

    fn peek(&self, tasks: &[Name]) -> Each<Outlook> {
        each(self.0.run_each(&scripts::PEEK, plain(tasks)), tasks::outlook)
    }

    fn summaries(&self, tasks: &[Name]) -> Each<Option<Summary>> {
        each(self.0.run_each(&scripts::SUMMARY, plain(tasks)), |reply: Option<_>| reply.map(tasks::summary))
    }

    fn set_paused(&self, task: &Name, paused: bool) -> Result<()> {
        self.0.run_adding(&scripts::PAUSE, task, paused)
    }

    fn forget(&self, task: &Name) -> Result<()> {
        tasks::forget(&self.0, task)
    }

    fn record(&self, task: &Name, record: &Record) -> Result<()> {
        tasks::record(&self.0, task, record)
    }

    fn history(&self, task: &Name, limit: usize) -> Result<Vec<Record>> {
        let records: Vec<Vec<u8>> = self.0.run(&scripts::HISTORY, task, limit.min(2 * KEPT_RECORDS))?;
        Ok(records.iter().filter_map(|record| records::unpack_record(record)).take(limit).collect())
    }

    fn last_endings(&self, tasks: &[Name]) -> Each<Option<(Status, Micros)>> {
        counts::last_endings(&self.0, tasks)
    }

    fn add_counts(&self, counts: &[(Counted, Vec<Slot>)]) -> Each<()> {
        counts::add(&self.0, counts)
    }

    fn counts(&self, tasks: &[Counted], slots: Range<u32>) -> Each<Vec<Slot>> {
        counts::read(&self.0, tasks, slots)
    }

    fn claim(&self, task: &Name, request: &ClaimRequest) -> Result<Look> {
        leases::claim(&self.0, task, request)
    }

    fn tend(&self, leases: &[Tending]) -> Each<Tended> {
        let calls = leases.iter().map(|one| (&one.task, (&one.lease, time::digits(one.length), &one.note)));
        let read = |(is_held, killed): (_, Vec<_>)| Tended { is_held, killed: killed.into_iter().map(Id).collect() };
        each(self.0.run_each(&scripts::TEND, calls), read)
    }

    fn settle(&self, task: &Name, settlement: &Settlement) -> Result<bool> {
        leases::settle(&self.0, task, settlement)
    }

    fn leases(&self, tasks: &[Name]) -> Each<Vec<Claim>> {
        let read = |claims: Vec<ClaimReply>| claims.into_iter().filter_map(leases::read_claim).collect();
        each(self.0.run_each(&scripts::LEASES, plain(tasks)), read)
    }

    fn mark_killed(&self, task: &Name, lease: &str, id: &Id) -> Result<bool> {
        self.0.run(&scripts::KILL, task, (lease, &id.0))
    }

    fn listen(&self) -> Result<Option<Box<dyn Bell>>> {
        let Link { url, keys, .. } = &self.0;
        let subscriber = Subscriber::new(url, vec![keys.tasks.clone().into()]);
        let bell = ThreadBell::start(|ringer| bell::listen(subscriber, ringer));
        let bell = bell.map_err(|error| Error::Outage { store: url.label(), cause: os::describe(&error) })?;
        Ok(Some(Box::new(bell)))
    }
}
