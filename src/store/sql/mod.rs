//! The store in an SQLite database, for one host. Each write is synced before it returns.

pub mod connection;
mod database;
mod entries;
mod file;
mod leases;
pub mod notice;
pub mod server;
mod task;

use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use database::{Access, Database};
pub use task::Clocks;
use task::Task;

use crate::os::touch::{self, Touches};
use crate::store::error::{Error, Result};
use crate::store::name::{Id, Name};
use crate::store::record::Record;
use crate::store::time::Micros;
use crate::store::{Bell, ClaimRequest, CronDefinition, CronState, Look, NewEntry, Rung, Settlement, Store, Summary};

pub struct Sqlite {
    database: Database,
    namespace: Name,
    clocks: Clocks,
}

impl Sqlite {
    /// Without a path, it is in memory.
    pub fn new(path: Option<PathBuf>, namespace: Name, clocks: Clocks) -> Self {
        Self { database: Database::new(path), namespace, clocks }
    }

    /// Gives the default if the store has no such task.
    fn read<T: Default>(&self, name: &Name, body: impl Fn(&Task) -> rusqlite::Result<T>) -> Result<T> {
        self.database.transact(Access::Read, |connection| {
            Task::find(connection, &self.namespace, name, self.clocks)?.map_or(Ok(T::default()), |task| body(&task))
        })
    }

    /// As [`Self::read`].
    fn change<T: Default>(&self, name: &Name, body: impl Fn(&Task) -> rusqlite::Result<T>) -> Result<T> {
        self.write(|connection| Task::find(connection, &self.namespace, name, self.clocks), body)
    }

    fn add_or_change<T: Default>(&self, name: &Name, body: impl Fn(&Task) -> rusqlite::Result<T>) -> Result<T> {
        self.write(|connection| Task::find_or_add(connection, &self.namespace, name, self.clocks).map(Some), body)
    }

    /// Rings if the task has a new earliest entry afterwards.
    fn write<T: Default>(
        &self,
        find: impl Fn(&rusqlite::Connection) -> rusqlite::Result<Option<Task<'_>>>,
        body: impl Fn(&Task) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let (value, is_sooner) = self.database.transact(Access::Write, |connection| {
            let Some(task) = find(connection)? else { return Ok(Default::default()) };
            let before = task.earliest()?.unwrap_or(Micros::MAX);
            Ok((body(&task)?, task.earliest()?.is_some_and(|after| after < before)))
        })?;
        if is_sooner {
            self.ring();
        }
        Ok(value)
    }

    fn ring(&self) {
        // If this fails, workers find the change when they next look.
        let _ = self.database.path.as_deref().map(touch::touch);
    }
}

/// For the changes that a cron task refuses, which it says with `true`.
fn unless_cron<T: Default>(task: &Task, body: impl Fn() -> rusqlite::Result<T>) -> rusqlite::Result<(T, bool)> {
    if task.is_cron { Ok((T::default(), true)) } else { Ok((body()?, false)) }
}

fn refuse_cron<T>(name: &Name, (value, is_cron): (T, bool)) -> Result<T> {
    if is_cron { Err(Error::IsCron(name.clone())) } else { Ok(value) }
}

impl Store for Sqlite {
    fn now(&self, _: &Name) -> Result<Micros> {
        Ok((self.clocks.wall)())
    }

    fn put(&self, name: &Name, entries: &[NewEntry]) -> Result<()> {
        let put_all =
            |task: &Task| entries.iter().try_for_each(|entry| task.put(&entry.id, entry.time, &entry.payload));
        refuse_cron(name, self.add_or_change(name, |task| unless_cron(task, || put_all(task)))?)
    }

    fn shift(&self, name: &Name, id: &Id, time: Micros) -> Result<bool> {
        refuse_cron(name, self.change(name, |task| unless_cron(task, || task.shift(id, time)))?)
    }

    fn cancel(&self, name: &Name, id: &Id) -> Result<bool> {
        refuse_cron(name, self.change(name, |task| unless_cron(task, || task.cancel(id)))?)
    }

    fn time_of(&self, name: &Name, id: &Id) -> Result<Option<Micros>> {
        self.read(name, |task| task.time_of(id))
    }

    fn trigger(&self, name: &Name) -> Result<bool> {
        self.change(name, |task| task.trigger())
    }

    fn set_paused(&self, name: &Name, paused: bool) -> Result<()> {
        if paused {
            return self.add_or_change(name, |task| task.set_paused(true));
        }
        self.change(name, |task| task.set_paused(false)).inspect(|()| self.ring())
    }

    fn revive(&self, name: &Name, failed_by: Micros, limit: usize) -> Result<usize> {
        self.change(name, |task| task.revive(failed_by, limit))
    }

    fn forget(&self, name: &Name) -> Result<()> {
        while self.change(name, |task| task.forget_some().map(|is_gone| !is_gone))? {
            // Longer than the nap of a writer that waits.
            std::thread::sleep(std::time::Duration::from_millis(3));
        }
        self.ring();
        Ok(())
    }

    fn tasks(&self) -> Result<Vec<Name>> {
        self.database.transact(Access::Read, |connection| {
            let mut query = connection.prepare_cached("SELECT name FROM tasks WHERE namespace = ?")?;
            let names = query.query_map([self.namespace.bytes()], |row| row.get::<_, Vec<u8>>(0).map(Name::new))?;
            names.filter_map(rusqlite::Result::transpose).collect()
        })
    }

    fn summary(&self, name: &Name) -> Result<Option<Summary>> {
        self.read(name, |task| task.summary())
    }

    fn history(&self, name: &Name, limit: usize) -> Result<Vec<Record>> {
        self.read(name, |task| task.history(limit))
    }

    fn define(&self, name: &Name, cron: Option<&CronDefinition>, replace: bool) -> Result<()> {
        self.add_or_change(name, |task| task.define(cron, replace))
    }

    fn cron(&self, name: &Name) -> Result<Option<CronState>> {
        self.read(name, |task| task.cron())
    }

    fn claim(&self, name: &Name, request: &ClaimRequest) -> Result<Look> {
        let look = match self.read(name, |task| task.peek(request))? {
            Some(look) => Some(look),
            None => self.change(name, |task| task.claim(request).map(Some))?,
        };
        Ok(look.unwrap_or_else(|| Look { now: (self.clocks.wall)(), ..Look::default() }))
    }

    fn renew(&self, name: &Name, lease: &str, length: Micros) -> Result<bool> {
        self.change(name, |task| task.renew(lease, length))
    }

    fn settle(&self, name: &Name, settlement: &Settlement) -> Result<bool> {
        self.change(name, |task| task.settle(settlement))
    }

    fn attend(&self, names: &[Name], worker: &str, length: Micros) -> Result<()> {
        self.database.transact(Access::Write, |connection| {
            names.iter().try_for_each(|name| {
                let task = Task::find(connection, &self.namespace, name, self.clocks)?;
                task.map_or(Ok(()), |task| task.attend(worker, length))
            })
        })
    }

    fn listen(&self) -> Result<Option<Box<dyn Bell>>> {
        let Some(path) = self.database.path.clone() else { return Ok(None) };
        self.database.transact(Access::Read, |_| Ok(()))?;
        let touches = Touches::new().and_then(|touches| touches.watch(&path).map(|()| touches));
        let cause = |error| format!("cannot watch it with inotify: {}", crate::os::describe(&error));
        let touches = touches.map_err(|error| Error::Outage { store: self.database.label(), cause: cause(error) })?;
        Ok(Some(Box::new(FileBell { touches, path })))
    }
}

struct FileBell {
    touches: Touches,
    path: PathBuf,
}

impl Bell for FileBell {
    fn descriptor(&self) -> BorrowedFd<'_> {
        self.touches.as_fd()
    }

    fn take(&self) -> Rung {
        if self.touches.take() { Rung::ForAll } else { Rung::For(Vec::new()) }
    }

    fn refresh(&self) {
        // Another file may have taken its place. While there is none, the next look makes one.
        let _ = self.touches.watch(&self.path);
    }
}
