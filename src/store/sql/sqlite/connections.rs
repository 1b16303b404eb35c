//! The connections of this process, which any thread may use and which survive any fork.
//!
//! SQLite keeps a table of the files that the process has open, with the locks that it holds on
//! them. A child inherits the table and none of the locks, so a connection that it made to the
//! same file would believe in locks that it lacks. Hence no fork happens while a thread is inside
//! SQLite, and a child closes all that it inherited before it opens anything. That is harmless:
//! no transaction is open, closing is told to leave the log alone, and the parent keeps its locks.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rusqlite::config::DbConfig;

use super::file::{self, Opened};
use super::log;
use crate::os::{self, fork, fork_lock};
use crate::store::sql::connection::{Access, Answer, Failure};

/// By [`Slot::key`], each with the fork generation that opened it.
type Connections = BTreeMap<u64, (Opened, u32)>;

fn with_connections<T>(body: impl FnOnce(&mut Connections) -> T) -> T {
    static CONNECTIONS: Mutex<Connections> = Mutex::new(BTreeMap::new());
    fork_lock::without_forks(|| {
        let mut connections = CONNECTIONS.lock();
        connections.retain(|_, (opened, generation)| {
            let is_inherited = *generation != fork::generation();
            if is_inherited {
                let _ = opened.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
            }
            !is_inherited
        });
        body(&mut connections)
    })
}

/// The place of one store's connection.
pub struct Slot {
    /// `None` for one in memory.
    pub path: Option<PathBuf>,
    key: u64,
    generation: u32,
}

impl Slot {
    pub fn new(path: Option<PathBuf>) -> Self {
        static KEYS: AtomicU64 = AtomicU64::new(0);
        Self { path, key: KEYS.fetch_add(1, Relaxed), generation: fork::generation() }
    }

    /// A connection that `body` leaves in a transaction is closed.
    pub fn with<T>(&self, access: Access, body: impl FnOnce(&Opened) -> Answer<T>) -> Answer<T> {
        with_connections(|connections| {
            if connections.get(&self.key).map_or(Ok(false), |(opened, _)| self.has_lost_file(opened))? {
                connections.remove(&self.key);
            }
            let opened = match (connections.remove(&self.key), &self.path) {
                (Some((opened, _)), _) => opened,
                (None, Some(path)) => file::open(path, access)?,
                (None, None) if self.generation == fork::generation() => file::open_memory()?,
                (None, None) => return Err(Failure::Refused("it is in the memory of the parent process".into())),
            };
            let answer = body(&opened);
            if opened.connection.is_autocommit() && (opened.log.is_some() || self.path.is_none()) {
                connections.insert(self.key, (opened, fork::generation()));
            }
            answer
        })
    }

    /// Nobody else would see what is written to a file that has been deleted or replaced. It fails while
    /// another file lies beside this one's log.
    fn has_lost_file(&self, opened: &Opened) -> Answer<bool> {
        let Some((path, log)) = self.path.as_deref().zip(opened.log.as_ref()) else { return Ok(false) };
        let identity = os::file::identity(path);
        if identity == Some(log.owner) {
            return Ok(false);
        }
        // An empty log does no harm to the next file, once all have closed it.
        empty_log(opened);
        if identity.is_some() && log.is_in_place() { Err(log::replaced()) } else { Ok(true) }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        with_connections(|connections| {
            _ = connections.remove(&self.key).map(|(opened, _)| self.has_lost_file(&opened))
        });
    }
}

/// Moves the log's pages into the database, and gives its room back. Says whether it could.
pub fn empty_log(opened: &Opened) -> bool {
    opened.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)) == Ok(0)
}
