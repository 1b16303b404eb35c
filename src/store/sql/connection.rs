//! What the store needs of a database: statements whose parameters and results are integers and bytes.
//! The store writes all SQL, also that which begins and ends a transaction.

use std::sync::Arc;
use std::time::Duration;

use crate::store::{Bell, Name, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Sqlite,
    Postgres,
    /// And MariaDB.
    Mysql,
}

/// NULL is written into the statement, and never bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter<'a> {
    Int(i64),
    /// Any bytes, which no character set may change.
    Bytes(&'a [u8]),
}

/// An integer may come as its digits, and NULL and no bytes may stand for each other, as PDO's
/// attributes have it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Int(i64),
    Bytes(Vec<u8>),
}

/// Each has the cause, in the database's words.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// It may pass: the server is down, too slow, read-only or full, or a row stayed locked.
    Outage(String),
    /// It needs a person: a right is missing, or the password is wrong.
    Refused(String),
    /// The whole transaction may work if it is repeated: after a deadlock, a failure to serialize or
    /// a duplicate key, or while another process writes to an SQLite file.
    Conflict(String),
    /// A table does not exist.
    Missing(String),
    /// A column does not exist, so the table is someone else's.
    Foreign(String),
}

pub type Answer<T> = std::result::Result<T, Failure>;

/// A statement has one `?` for each parameter, in their order, and no other question mark.
pub trait Connection {
    fn query(&self, sql: &str, parameters: &[Parameter]) -> Answer<Vec<Vec<Value>>>;

    /// Says how many rows it changed. The store does not ask this of a row that stays as it was.
    fn execute(&self, sql: &str, parameters: &[Parameter]) -> Answer<u64>;

    /// Runs SQL that has neither parameters nor results, and does not prepare it. On MySQL that is one
    /// statement, and elsewhere maybe several.
    fn run_script(&self, sql: &str) -> Answer<()>;

    /// Whether the application has a transaction open here, or would open one by any statement. The
    /// store then joins it, and neither begins nor ends one.
    fn has_callers_transaction(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
}

/// Where connections come from.
pub trait Database {
    fn dialect(&self) -> Dialect;

    /// Names it in messages, without a password.
    fn label(&self) -> String;

    /// Whether its connection is the application's. The store makes no table over that, and changes
    /// no setting.
    fn is_borrowed(&self) -> bool {
        false
    }

    /// As [`Store::can_complete`](crate::store::Store::can_complete).
    fn can_complete(&self) -> bool {
        true
    }

    /// Gives `body` a connection to itself, and may call it again with a new one if that had died
    /// while it was idle. After a [`Failure::Outage`], a connection of the store's own is closed.
    fn lend(&self, access: Access, body: &mut dyn FnMut(&dyn Connection) -> Answer<()>) -> Answer<()>;

    /// As [`Store::with_patience`](crate::store::Store::with_patience). `None` for a borrowed one.
    fn with_patience(&self, patience: Duration) -> Option<Arc<dyn Database + Send + Sync>>;

    /// On PostgreSQL, a write sends a [`notice`](super::notice) if its entry is due within a minute, so
    /// a bell that listens must also ring for all every 10 seconds. One that can't does so every 100 ms.
    fn listen(&self, namespace: &Name) -> Result<Option<Box<dyn Bell>>>;

    /// Wakes the workers after a commit, where no statement can.
    fn ring(&self) {}
}
