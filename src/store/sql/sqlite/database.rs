//! Lends the connection of an SQLite store, inside a transaction. Writers take turns, and a worker's
//! background thread goes first, in its own process and among all that use the file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::bell::FileBell;
use super::connections::{Slot, empty_log};
use super::file::Opened;
use super::log::Log;
use super::tables;
use crate::os::{self, fork, touch};
use crate::store::sql::connection::{Access, Answer, Connection, Database, Dialect, Failure};
use crate::store::sql::session::Clocks;
use crate::store::sql::transaction::{PATIENCE, Sql, error_of};
use crate::store::{Bell, Error, Name, Result};

/// How long a call stands back for an urgent one, whose process may have been suspended.
const COURTESY: Duration = Duration::from_millis(250);

/// The fork generation, plus one, while an urgent call of this process waits for the connections.
static URGENT_HERE: AtomicU32 = AtomicU32::new(0);

type Body<'a> = dyn FnMut(&dyn Connection) -> Answer<()> + 'a;

pub struct Sqlite {
    slot: Arc<Slot>,
    patience: Duration,
    is_urgent: bool,
}

impl Sql<Sqlite> {
    /// Without a path, it is in memory.
    pub fn sqlite(path: Option<PathBuf>, namespace: Name, clocks: Clocks) -> Self {
        let database = Sqlite { slot: Arc::new(Slot::new(path)), patience: PATIENCE, is_urgent: false };
        Self::new(Arc::new(database), namespace).with_clocks(clocks)
    }
}

impl Sqlite {
    /// The lock on the connections goes to whichever thread is running, so the others have to wait here.
    fn take_turn(&self, began: Instant) {
        let mark = fork::generation().wrapping_add(1);
        if self.is_urgent {
            return URGENT_HERE.store(mark, Relaxed);
        }
        while URGENT_HERE.load(Relaxed) == mark && began.elapsed() < COURTESY {
            thread::sleep(Duration::from_micros(50));
        }
    }

    fn stands_back(&self, opened: &Opened, access: Access, began: Instant) -> bool {
        let is_polite = access == Access::Write && !self.is_urgent && began.elapsed() < COURTESY;
        is_polite && opened.log.as_ref().is_some_and(Log::has_urgent_writer)
    }
}

impl Database for Sqlite {
    fn dialect(&self) -> Dialect {
        Dialect::Sqlite
    }

    fn label(&self) -> String {
        self.slot.path.as_ref().map_or("sqlite::memory:".into(), |path| format!("sqlite:{}", path.display()))
    }

    /// One in memory stands in for a server in users' tests.
    fn can_complete(&self) -> bool {
        self.slot.path.is_none()
    }

    fn lend(&self, access: Access, body: &mut Body) -> Answer<()> {
        let (began, mut urging) = (Instant::now(), None);
        loop {
            self.take_turn(began);
            let answer = self.slot.with(access, |opened| {
                if self.stands_back(opened, access, began) {
                    return Err(Failure::Conflict(String::new()));
                }
                match transact(opened, access, body) {
                    // The log may have taken the last room on the disk.
                    Err(Failure::Outage(_)) if empty_log(opened) => transact(opened, access, body),
                    Err(Failure::Conflict(cause)) if self.is_urgent && urging.is_none() => {
                        urging = opened.log.as_ref().and_then(Log::urge);
                        Err(Failure::Conflict(cause))
                    }
                    answer => answer,
                }
            });
            if self.is_urgent {
                URGENT_HERE.store(0, Relaxed);
            }
            match answer {
                // Short naps, since a busy writer leaves only short gaps.
                Err(Failure::Conflict(_)) if began.elapsed() < self.patience => {
                    thread::sleep((began.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(2)))
                }
                answer => return answer,
            }
        }
    }

    fn with_patience(&self, patience: Duration) -> Option<Arc<dyn Database + Send + Sync>> {
        Some(Arc::new(Self { slot: self.slot.clone(), patience, is_urgent: true }))
    }

    fn listen(&self, _: &Name) -> Result<Option<Box<dyn Bell>>> {
        let Some(path) = &self.slot.path else { return Ok(None) };
        // There has to be a file to watch.
        if !path.exists() {
            self.lend(Access::Write, &mut |_| Ok(())).map_err(|failure| error_of(self, failure))?;
        }
        let cause = |error| format!("cannot watch it with inotify: {}", os::describe(&error));
        let bell = FileBell::new(path).map_err(|error| Error::Outage { store: self.label(), cause: cause(error) })?;
        Ok(Some(Box::new(bell)))
    }

    fn ring(&self) {
        // If this fails, workers find the change when they next look.
        let _ = self.slot.path.as_deref().map(touch::touch);
    }
}

fn transact(opened: &Opened, access: Access, body: &mut Body) -> Answer<()> {
    let connection = &opened.connection;
    let run = |sql| Connection::execute(connection, sql, &[]).map(drop);
    let answer = run(if access == Access::Read { "BEGIN" } else { "BEGIN IMMEDIATE" })
        .and_then(|()| tables::check_version(connection))
        .and_then(|()| body(connection))
        .and_then(|()| run("COMMIT"));
    if !connection.is_autocommit() {
        let _ = run("ROLLBACK");
    }
    answer
}
