//! How a call gets its connection and its transaction, and what becomes of its failures.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::backlog::Backlogs;
use super::connection::{Access, Answer, Connection, Database, Failure};
use super::session::{Clocks, Session};
use super::tables;
use crate::store::{Each, Error, Micros, Name, Result};

/// How long a call is repeated after conflicts. With its own work, it ends within 5 seconds.
pub const PATIENCE: Duration = Duration::from_secs(4);

/// What one statement names. With eight values for each, it is within every database's limit.
const MOST_TASKS: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It only reads, and takes a missing store as empty.
    Read,
    /// Each of its statements can stand alone.
    Statements,
    Transaction,
}

pub struct Sql<D: ?Sized> {
    pub(super) database: Arc<D>,
    pub(super) namespace: Name,
    pub(super) clocks: Option<Clocks>,
    pub(super) patience: Duration,
    pub(super) is_server_checked: AtomicBool,
    pub(super) backlogs: Arc<Backlogs>,
}

impl<D: Database + ?Sized> Sql<D> {
    /// It connects at first use.
    pub fn new(database: Arc<D>, namespace: Name) -> Self {
        let (is_server_checked, backlogs) = Default::default();
        Self { database, namespace, clocks: None, patience: PATIENCE, is_server_checked, backlogs }
    }

    /// In the place of the server's clock.
    pub fn with_clocks(self, clocks: Clocks) -> Self {
        Self { clocks: Some(clocks), ..self }
    }

    /// `None` if it only reads, and there is no store. `body` may be run more than once.
    pub(super) fn call<T>(
        &self,
        scope: Scope,
        body: impl for<'s> Fn(&'s Session<'s>) -> Answer<T>,
    ) -> Result<Option<T>> {
        let access = if scope == Scope::Read { Access::Read } else { Access::Write };
        let (mut value, mut rings) = (None, false);
        let answer = self.database.lend(access, &mut |connection| {
            let session = self.session(connection);
            value = self.with_tables(&session, scope, || body(&session))?;
            rings = !session.woken.borrow().is_empty();
            Ok(())
        });
        match answer {
            Ok(()) if rings => self.database.ring(),
            Ok(()) => {}
            Err(Failure::Missing(_)) if !self.database.dialect().is_server() => return Ok(None),
            Err(failure) => return Err(error_of(&*self.database, failure)),
        }
        Ok(value)
    }

    /// For calls that have a result for each item. `empty` is that for a missing store.
    pub(super) fn call_for_each<I, T>(
        &self,
        scope: Scope,
        items: &[I],
        empty: impl Fn() -> Result<T>,
        body: impl for<'s> Fn(&'s Session<'s>, &[I]) -> Answer<Vec<T>>,
    ) -> Each<T> {
        let call = |items: &[I]| match self.call(scope, |session| body(session, items)) {
            Ok(Some(values)) => values.into_iter().map(Ok).collect(),
            Ok(None) => items.iter().map(|_| empty()).collect(),
            Err(error) => items.iter().map(|_| Err(error.clone())).collect::<Vec<_>>(),
        };
        items.chunks(MOST_TASKS).flat_map(call).collect()
    }

    /// Needs no table.
    pub(super) fn time(&self) -> Result<Micros> {
        if let Some(clocks) = self.clocks {
            return Ok((clocks.wall)());
        }
        let mut now = Micros::ZERO;
        let answer = self.database.lend(Access::Read, &mut |connection| {
            let session = self.session(connection);
            session.row(&format!("SELECT {}", session.dialect.clock()), Vec::new()).map(|mut row| now = row.time())
        });
        answer.map(|()| now).map_err(|failure| error_of(&*self.database, failure))
    }

    fn session<'s>(&'s self, connection: &'s dyn Connection) -> Session<'s> {
        Session {
            connection,
            dialect: self.database.dialect(),
            namespace: &self.namespace,
            is_borrowed: self.database.is_borrowed(),
            is_joined: connection.has_callers_transaction(),
            can_complete: self.database.can_complete(),
            clocks: self.clocks,
            now: Cell::default(),
            uptime: Cell::default(),
            woken: RefCell::default(),
        }
    }

    fn with_tables<T>(&self, session: &Session, scope: Scope, body: impl Fn() -> Answer<T>) -> Answer<Option<T>> {
        if !session.dialect.is_server() {
            // Its connection comes with tables and in a transaction.
            return body().map(Some);
        }
        if session.is_joined {
            tables::check_presence(session)?;
            return body().and_then(|value| session.send_notices().map(|()| Some(value)));
        }
        if !session.is_borrowed && !self.is_server_checked.load(Relaxed) {
            tables::check_server(session)?;
            self.is_server_checked.store(true, Relaxed);
        }
        match self.despite_conflicts(session, scope, &body) {
            Err(Failure::Missing(_) | Failure::Foreign(_)) if !session.is_borrowed => {}
            answer => return answer.map(Some),
        }
        match (tables::exist(session)?, scope) {
            (true, _) => {}
            (false, Scope::Read) => return Ok(None),
            (false, _) => tables::make(session)?,
        }
        self.despite_conflicts(session, scope, &body).map(Some)
    }

    fn despite_conflicts<T>(&self, session: &Session, scope: Scope, body: impl Fn() -> Answer<T>) -> Answer<T> {
        let began = Instant::now();
        loop {
            session.woken.take();
            let work = || body().and_then(|value| session.send_notices().map(|()| value));
            match if scope == Scope::Transaction { in_transaction(session, work) } else { work() } {
                Err(Failure::Conflict(_)) if began.elapsed() < self.patience => {
                    std::thread::sleep(began.elapsed() / 16)
                }
                answer => return answer,
            }
        }
    }
}

pub fn error_of(database: &(impl Database + ?Sized), failure: Failure) -> Error {
    let store = database.label();
    let cause = match failure {
        Failure::Outage(cause) | Failure::Conflict(cause) => return Error::Outage { store, cause },
        Failure::Refused(cause) => cause,
        Failure::Missing(cause) => {
            format!("its tables are missing ({cause}); {}", tables::how_to_make(database.dialect()))
        }
        Failure::Foreign(cause) => {
            format!("it has tables whose names begin with mexti_, but which are not mexti's ({cause})")
        }
    };
    Error::Refused { store, cause }
}

fn in_transaction<T>(session: &Session, body: impl Fn() -> Answer<T>) -> Answer<T> {
    let connection = session.connection;
    connection.run_script(session.dialect.begin(session.is_borrowed))?;
    let answer = body().and_then(|value| connection.run_script("COMMIT").map(|()| value));
    match answer {
        // The connection is about to be closed, and may not answer.
        Err(Failure::Outage(_)) if !session.is_borrowed => answer,
        Err(_) if session.is_borrowed => {
            let _ = connection.run_script("ROLLBACK");
            answer
        }
        Err(_) => connection.run_script("ROLLBACK").and(answer),
        Ok(_) => answer,
    }
}
