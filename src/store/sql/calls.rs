//! Each method of [`Store`], as one call with the least scope that it needs.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::connection::{Answer, Database};
use super::entries::fit_one_statement;
use super::entry_row::{Cursor, EntryRow};
use super::setting::When;
use super::task_row::TaskRow;
use super::transaction::Scope::{self, Read, Statements, Transaction};
use super::transaction::Sql;
use crate::store::*;

/// Longer than the nap of a writer that waits for an SQLite file.
const BETWEEN_SHARES: Duration = Duration::from_millis(3);

impl<D: Database + ?Sized> Sql<D> {
    fn with_task<T: Default>(&self, scope: Scope, name: &Name, body: impl Fn(TaskRow) -> Answer<T>) -> Result<T> {
        Ok(self.call(scope, |session| body(session.find(name)?))?.unwrap_or_default())
    }

    fn unless_cron<T>(&self, scope: Scope, name: &Name, body: impl Fn(TaskRow) -> Answer<T>) -> Result<T> {
        let value = self.with_task(scope, name, |task| (!task.is_cron).then(|| body(task)).transpose())?;
        value.ok_or_else(|| Error::IsCron(name.clone()))
    }

    fn no_outlook(&self) -> Result<Outlook> {
        Ok(Outlook { now: self.time()?, ..Outlook::default() })
    }
}

impl<D: Database + ?Sized> Store for Sql<D> {
    fn now(&self, _: &Name) -> Result<Micros> {
        self.time()
    }

    fn with_patience(&self, patience: Duration) -> SharedStore {
        let database = self.database.with_patience(patience).expect("a worker has connections of its own");
        let (namespace, is_server_checked) = (self.namespace.clone(), self.is_server_checked.load(Relaxed).into());
        Arc::new(Sql {
            database,
            namespace,
            clocks: self.clocks,
            patience,
            is_server_checked,
            backlogs: self.backlogs.clone(),
        })
    }

    fn server_of(&self, _: &Name) -> String {
        self.database.label()
    }

    fn put(&self, name: &Name, entries: &[NewEntry]) -> Result<()> {
        if let [NewEntry { id, time, payload }] = entries {
            return self.put_one(name, id, When::At(*time), payload);
        }
        let scope = if fit_one_statement(entries) { Statements } else { Transaction };
        self.unless_cron(scope, name, |task| task.ready_for_entries()?.put(entries))
    }

    fn add(&self, name: &Name, entry: &NewEntry) -> Result<bool> {
        self.unless_cron(Transaction, name, |task| task.ready_for_entries()?.add(entry))
    }

    fn push(&self, name: &Name, id: &Id, delay: Micros, payload: &[u8]) -> Result<()> {
        self.put_one(name, id, When::After(delay), payload)
    }

    fn reschedule(&self, name: &Name, id: &Id, time: Micros) -> Result<Touched> {
        self.unless_cron(Transaction, name, |task| task.reschedule(id, time))
    }

    fn hasten(&self, name: &Name, id: &Id) -> Result<Touched> {
        self.unless_cron(Transaction, name, |task| task.hasten(id))
    }

    fn swap(&self, name: &Name, id: &Id, expected: Option<&StoredEntry>, new: &Rewrite) -> Result<Swap> {
        self.unless_cron(Transaction, name, |task| task.swap(id, expected, new))
    }

    fn cancel(&self, name: &Name, id: &Id) -> Result<bool> {
        self.unless_cron(Transaction, name, |task| task.cancel(id))
    }

    fn clear_some(&self, name: &Name) -> Result<(usize, bool)> {
        self.unless_cron(Transaction, name, |task| task.clear_some())
    }

    fn revive(&self, name: &Name, failed_by: Micros, limit: usize) -> Result<usize> {
        self.with_task(Transaction, name, |task| task.revive(failed_by, limit))
    }

    fn time_of(&self, name: &Name, id: &Id) -> Result<Option<Micros>> {
        let row = self.with_task(Read, name, |task| task.entry(id, "NULL"))?;
        Ok(row.filter(|row| row.failed_at.is_none()).map(|row| row.entry.time))
    }

    fn entry(&self, name: &Name, id: &Id) -> Result<Option<StoredEntry>> {
        Ok(self.with_task(Read, name, |task| task.entry(id, "e.payload"))?.map(EntryRow::into_stored))
    }

    fn entries(&self, name: &Name, state: EntryState, after: Option<&[u8]>, limit: usize) -> Result<Page> {
        let after =
            after.map(|bytes| Cursor::read(self.database.dialect(), state, bytes).ok_or(Error::Cursor)).transpose()?;
        let page = self.call(Read, |session| session.find(name)?.page(state, after.as_ref(), limit))?;
        Ok(page.unwrap_or(Page { entries: Vec::new(), is_last: true }))
    }

    fn tasks(&self) -> Result<Vec<Name>> {
        // To find any task checks the format.
        Ok(self.call(Read, |session| session.find(&self.namespace)?.task_names())?.unwrap_or_default())
    }

    fn read_tasks(&self, names: &[Name]) -> Each<TaskState> {
        let empty = || Ok(TaskState { outlook: self.no_outlook()?, ..TaskState::default() });
        self.call_for_each(Read, names, empty, |session, names| session.read_tasks(names))
    }

    fn write_tasks(&self, changes: &[TaskChange]) -> Each<bool> {
        self.call_for_each(Transaction, changes, || Ok(false), |session, changes| session.write_tasks(changes))
    }

    fn check_in(&self, worker: &str, length: Micros, tasks: &[Attendance]) -> Each<TaskState> {
        let empty = || Ok(TaskState::default());
        self.call_for_each(Transaction, tasks, empty, |session, tasks| session.check_in(worker, length, tasks))
    }

    fn peek(&self, names: &[Name]) -> Each<Outlook> {
        self.call_for_each(Read, names, || self.no_outlook(), |session, names| session.peek(names, &self.backlogs))
    }

    fn summaries(&self, names: &[Name]) -> Each<Option<Summary>> {
        self.call_for_each(Read, names, || Ok(None), |session, names| session.summaries(names, None))
    }

    fn glances(&self, names: &[Name]) -> Each<Option<Glance>> {
        self.call_for_each(Read, names, || Ok(None), |session, names| session.glances(names))
    }

    fn set_paused(&self, name: &Name, paused: bool) -> Result<()> {
        self.with_task(Statements, name, |task| if paused { task.pause() } else { task.resume() })
    }

    fn forget(&self, name: &Name) -> Result<()> {
        while self.with_task(Transaction, name, |task| task.forget_some())? {
            std::thread::sleep(BETWEEN_SHARES);
        }
        Ok(())
    }

    fn record(&self, name: &Name, record: &Record) -> Result<()> {
        self.with_task(Transaction, name, |task| task.with_row()?.record(record))
    }

    fn history(&self, name: &Name, limit: usize) -> Result<Vec<Record>> {
        self.with_task(Read, name, |task| task.history(limit))
    }

    fn last_endings(&self, names: &[Name]) -> Each<Option<(Status, Micros)>> {
        self.call_for_each(Read, names, || Ok(None), |session, names| session.last_endings(names))
    }

    fn add_counts(&self, counts: &[(Counted, Vec<Slot>)]) -> Each<()> {
        self.call_for_each(Transaction, counts, || Ok(()), |session, counts| session.add_counts(counts))
    }

    fn counts(&self, tasks: &[Counted], slots: Range<u32>) -> Each<Vec<Slot>> {
        self.call_for_each(Read, tasks, || Ok(Vec::new()), |session, tasks| session.counts(tasks, &slots))
    }

    fn claim(&self, name: &Name, request: &ClaimRequest) -> Result<Look> {
        if self.database.dialect().is_server() {
            self.claim_on_server(name, request)
        } else {
            self.claim_in_file(name, request)
        }
    }

    fn tend(&self, leases: &[Tending]) -> Each<Tended> {
        let writes = leases.iter().any(|tending| tending.length.is_some() || tending.note.is_some());
        let scope = if writes { Statements } else { Read };
        self.call_for_each(scope, leases, || Ok(Tended::default()), |session, leases| session.tend(leases))
    }

    fn settle(&self, name: &Name, settlement: &Settlement) -> Result<bool> {
        self.backlogs.note_settlement(name, settlement);
        Ok(self.call(Transaction, |session| session.settle(name, settlement))?.unwrap_or_default())
    }

    fn leases(&self, names: &[Name]) -> Each<Vec<Claim>> {
        self.call_for_each(Read, names, || Ok(Vec::new()), |session, names| session.live_claims(names))
    }

    fn mark_killed(&self, name: &Name, lease: &str, id: &Id) -> Result<bool> {
        self.with_task(Statements, name, |task| task.mark_killed(lease, id))
    }

    fn can_complete(&self) -> bool {
        self.database.can_complete()
    }

    fn complete(&self, name: &Name, token: i64, id: &Id) -> Result<bool> {
        Ok(self.can_complete() && self.with_task(Transaction, name, |task| task.complete(token, id))?)
    }

    fn seal(&self, name: &Name, token: i64, ids: &[Id]) -> Result<Vec<Seal>> {
        if !self.can_complete() || ids.is_empty() {
            return Ok(vec![Seal::Open; ids.len()]);
        }
        self.with_task(Transaction, name, |task| task.seal(token, ids))
    }

    fn listen(&self) -> Result<Option<Box<dyn Bell>>> {
        self.database.listen(&self.namespace)
    }
}
