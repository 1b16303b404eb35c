//! A database on a server, which lends the store the connections of its own.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bell;
use super::session::Session;
use super::settings::DatabaseUrl;
use super::wire::{Fault, Sent, Wire};
use crate::os;
use crate::store::sql::connection::{Access, Answer, Connection, Database, Dialect, Failure, Parameter, Value};
use crate::store::{Bell, Error, Name, Result};

/// For a whole call: looking up, connecting and each answer.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Server {
    url: DatabaseUrl,
    patience: Duration,
}

/// A connection for one call.
struct Loan {
    session: RefCell<Session>,
    deadline: Instant,
    health: Cell<Health>,
    /// Why it can't be used any more.
    breakdown: RefCell<Option<Failure>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Untried,
    /// It was gone at the first statement.
    WasDead,
    Tried,
}

impl Server {
    /// It connects at first use.
    pub fn new(url: DatabaseUrl) -> Self {
        Self { url, patience: PATIENCE }
    }

    /// Also says whether the connection was dead from the start.
    fn lend_session(
        &self,
        session: Session,
        deadline: Instant,
        body: &mut dyn FnMut(&dyn Connection) -> Answer<()>,
    ) -> (Answer<()>, bool) {
        let loan = Loan { session: session.into(), deadline, health: Health::Untried.into(), breakdown: None.into() };
        let (answer, was_dead) = (body(&loan), loan.health.get() == Health::WasDead);
        // A new connection may reach the new primary, or have the right that was granted meanwhile.
        let is_good = matches!(answer, Ok(()) | Err(Failure::Conflict(_) | Failure::Missing(_)));
        if is_good && loan.breakdown.into_inner().is_none() {
            loan.session.into_inner().keep();
        } else if matches!(answer, Err(Failure::Outage(_))) && loan.health.get() == Health::Tried {
            self.url.set_last_address(None);
        }
        (answer, was_dead)
    }
}

impl Database for Server {
    fn dialect(&self) -> Dialect {
        self.url.vendor().dialect()
    }

    fn label(&self) -> String {
        self.url.label()
    }

    fn lend(&self, _: Access, body: &mut dyn FnMut(&dyn Connection) -> Answer<()>) -> Answer<()> {
        let deadline = Instant::now() + self.patience;
        match Session::take_kept(&self.url, deadline).map(|kept| self.lend_session(kept, deadline, body)) {
            Some((answer, false)) => answer,
            _ => self.lend_session(Session::open(&self.url, deadline)?, deadline, body).0,
        }
    }

    fn with_patience(&self, patience: Duration) -> Option<Arc<dyn Database + Send + Sync>> {
        Some(Arc::new(Self { url: self.url.clone(), patience }))
    }

    fn listen(&self, namespace: &Name) -> Result<Option<Box<dyn Bell>>> {
        let bell = bell::start(self.url.clone(), namespace.clone());
        Ok(Some(bell.map_err(|error| Error::Outage { store: self.label(), cause: os::describe(&error) })?))
    }
}

impl Loan {
    fn send<T>(&self, request: impl FnOnce(&mut dyn Wire, Instant) -> Sent<T>) -> Answer<T> {
        if let Some(failure) = &*self.breakdown.borrow() {
            return Err(failure.clone());
        }
        let sent = request(self.session.borrow_mut().wire(), self.deadline);
        let was_dead = self.health.get() == Health::Untried && matches!(sent, Err(Fault::Lost(_)));
        self.health.set(if was_dead { Health::WasDead } else { Health::Tried });
        sent.map_err(|fault| match fault {
            Fault::Failed(failure) => failure,
            broken => self.breakdown.borrow_mut().insert(broken.into()).clone(),
        })
    }
}

impl Connection for Loan {
    fn query(&self, sql: &str, parameters: &[Parameter]) -> Answer<Vec<Vec<Value>>> {
        self.send(|wire, deadline| wire.query(sql, parameters, deadline))
    }

    fn execute(&self, sql: &str, parameters: &[Parameter]) -> Answer<u64> {
        self.send(|wire, deadline| wire.execute(sql, parameters, deadline))
    }

    fn run_script(&self, sql: &str) -> Answer<()> {
        self.send(|wire, deadline| wire.run_script(sql, deadline))
    }
}
