//! A connection that any thread may use, and that survives any fork.
//!
//! SQLite keeps a table of the files that the process has open, with the locks that it holds on
//! them. A child inherits the table and none of the locks, so a connection that it made to the
//! same file would believe in locks that it lacks. Hence no fork happens while a thread is inside
//! SQLite, and a child closes all that it inherited before it opens anything. That is harmless:
//! no transaction is open, closing is told to leave the log alone, and the parent keeps its locks.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::file::{self, Failure};
use crate::os::{self, fork, fork_lock};
use crate::store::error::{Error, Result};

/// How long a call waits for other writers. With its own work, it ends within 5 seconds.
const PATIENCE: Duration = Duration::from_secs(4);

struct Open {
    connection: Connection,
    identity: Option<(u64, u64)>,
    generation: u32,
}

/// By [`Database::key`].
type Connections = BTreeMap<u64, Open>;

fn with_connections<T>(body: impl FnOnce(&mut Connections) -> T) -> T {
    static CONNECTIONS: Mutex<Connections> = Mutex::new(BTreeMap::new());
    fork_lock::without_forks(|| {
        let mut connections = CONNECTIONS.lock().unwrap_or_else(PoisonError::into_inner);
        connections.retain(|_, open| {
            let is_inherited = open.generation != fork::generation();
            if is_inherited {
                let _ = open.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
            }
            !is_inherited
        });
        body(&mut connections)
    })
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

pub struct Database {
    /// `None` for one in memory.
    pub path: Option<PathBuf>,
    key: u64,
    generation: u32,
}

impl Database {
    pub fn new(path: Option<PathBuf>) -> Self {
        static KEYS: AtomicU64 = AtomicU64::new(0);
        Self { path, key: KEYS.fetch_add(1, Relaxed), generation: fork::generation() }
    }

    pub fn label(&self) -> String {
        self.path.as_ref().map_or("sqlite::memory:".into(), |path| format!("sqlite:{}", path.display()))
    }

    /// `body` is run again if another process was in the way.
    pub fn transact<T>(&self, access: Access, body: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let began = Instant::now();
        loop {
            match with_connections(|connections| self.try_once(connections, access, &body)) {
                Ok(value) => return Ok(value),
                // Short naps, since a busy writer leaves only short gaps.
                Err(Failure::Busy) if began.elapsed() < PATIENCE => {
                    thread::sleep((began.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(2)))
                }
                Err(Failure::Busy) => {
                    return Err(Error::Outage { store: self.label(), cause: "another process keeps it locked".into() });
                }
                Err(Failure::Outage(cause)) => return Err(Error::Outage { store: self.label(), cause }),
                Err(Failure::Refused(cause)) => return Err(Error::Refused { store: self.label(), cause }),
            }
        }
    }

    fn try_once<T>(
        &self,
        connections: &mut Connections,
        access: Access,
        body: impl Fn(&Connection) -> rusqlite::Result<T>,
    ) -> std::result::Result<T, Failure> {
        let connection = self.connect(connections)?;
        let run = |sql| connection.prepare_cached(sql)?.execute([]);
        let result = (|| {
            run(match access {
                Access::Read => "BEGIN",
                Access::Write => "BEGIN IMMEDIATE",
            })?;
            file::check_version(connection)?;
            let value = body(connection)?;
            run("COMMIT")?;
            Ok(value)
        })();
        if !connection.is_autocommit() && run("ROLLBACK").is_err() {
            connections.remove(&self.key);
        }
        result
    }

    fn connect<'a>(&self, connections: &'a mut Connections) -> std::result::Result<&'a Connection, Failure> {
        let identity = || self.path.as_deref().and_then(os::file::identity);
        // Nobody else would see what is written to a file that has been deleted or replaced.
        if connections.get(&self.key).is_some_and(|open| open.identity != identity()) {
            connections.remove(&self.key);
        }
        let place = match connections.entry(self.key) {
            Entry::Occupied(open) => return Ok(&open.into_mut().connection),
            Entry::Vacant(place) => place,
        };
        let connection = match &self.path {
            Some(path) => file::open(path)?,
            None if self.generation == fork::generation() => file::open_memory()?,
            None => return Err(Failure::Refused("it is in the memory of the parent process".into())),
        };
        Ok(&place.insert(Open { connection, identity: identity(), generation: fork::generation() }).connection)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        with_connections(|connections| drop(connections.remove(&self.key)));
    }
}
