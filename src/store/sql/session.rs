//! One call of the store, on one connection.

use std::cell::{Cell, RefCell};

use super::connection::{Answer, Connection, Dialect, Failure};
use super::notice::CHANNEL;
use super::row::Row;
use super::statement::{Argument, Key, Statement, arguments, one_of};
use crate::store::{Micros, Name};

/// The two clocks of an SQLite store, which tests replace.
#[derive(Clone, Copy)]
pub struct Clocks {
    pub wall: fn() -> Micros,
    /// For leases. It counts from the host's start, and is never set.
    pub boot: fn() -> Micros,
}

pub struct Session<'a> {
    pub connection: &'a dyn Connection,
    pub dialect: Dialect,
    pub namespace: &'a Name,
    /// Whether the connection is the application's.
    pub is_borrowed: bool,
    /// Whether the transaction is the application's too.
    pub is_joined: bool,
    pub can_complete: bool,
    /// Without them, the server's clock serves for both.
    pub clocks: Option<Clocks>,
    /// Both are read once the transaction has begun, so that nothing in it lies in their future.
    pub now: Cell<Micros>,
    pub uptime: Cell<Micros>,
    /// The tasks whose workers are to look again.
    pub woken: RefCell<Vec<Key>>,
}

impl Session<'_> {
    pub fn query(&self, template: &str, arguments: Vec<Argument>) -> Answer<Vec<Row>> {
        let statement = Statement::new(self.dialect, template, &arguments, self.uptime.get());
        Ok(self.connection.query(&statement.sql, &statement.parameters)?.into_iter().map(Row::new).collect())
    }

    /// The first row, or one of NULLs.
    pub fn row(&self, template: &str, arguments: Vec<Argument>) -> Answer<Row> {
        Ok(self.query(template, arguments)?.into_iter().next().unwrap_or_default())
    }

    /// Says how many rows it changed.
    pub fn execute(&self, template: &str, arguments: Vec<Argument>) -> Answer<u64> {
        let statement = Statement::new(self.dialect, template, &arguments, self.uptime.get());
        self.connection.execute(&statement.sql, &statement.parameters)
    }

    pub fn run(&self, template: &str, arguments: Vec<Argument>) -> Answer<()> {
        self.execute(template, arguments).map(drop)
    }

    /// Locks the rows of a query, so that later ones find them as they are. MySQL would go on showing
    /// an older snapshot, where PostgreSQL fails by itself.
    pub fn lock(&self, query: &str, arguments: Vec<Argument>) -> Answer<()> {
        if !self.dialect.is_server() {
            return Ok(());
        }
        let rows = self.query(&format!("{query} FOR UPDATE"), arguments.clone())?;
        if self.is_borrowed && self.dialect == Dialect::Mysql && rows != self.query(query, arguments)? {
            return Err(Failure::Conflict("the task has changed since the transaction began; repeat it".into()));
        }
        Ok(())
    }

    /// Gives each of some rows a value of its own, in one statement.
    pub fn set_each(&self, table: &str, key: &str, column: &str, values: &[(Argument, &[u8])]) -> Answer<()> {
        if values.is_empty() {
            return Ok(());
        }
        let cases = "WHEN ? THEN ? ".repeat(values.len());
        let mut all: Vec<_> = values.iter().flat_map(|(key, value)| arguments![key.clone(), *value]).collect();
        all.push(one_of(values.iter().map(|(key, _)| key.clone())));
        self.run(&format!("UPDATE {table} SET {column} = CASE {key} {cases}END WHERE {key} IN ?"), all)
    }

    pub fn set_clocks(&self, server_time: Micros) {
        self.now.set(self.clocks.map_or(server_time, |clocks| (clocks.wall)()));
        self.uptime.set(self.clocks.map_or(server_time, |clocks| (clocks.boot)()));
    }

    /// The time of day for one by which leases go.
    pub fn wall_time(&self, uptime: Micros) -> Micros {
        self.now.get().saturating_add(uptime.saturating_sub(self.uptime.get()))
    }

    pub fn wake(&self, task: &Key) {
        self.woken.borrow_mut().push(task.clone());
    }

    /// PostgreSQL sends them at the commit.
    pub fn send_notices(&self) -> Answer<()> {
        let mut tasks = self.woken.borrow().clone();
        tasks.dedup();
        if self.dialect != Dialect::Postgres || tasks.is_empty() {
            return Ok(());
        }
        let keys = self.dialect.table_of("task", tasks.len());
        let query = format!("SELECT count(pg_notify('{CHANNEL}', encode(task, 'hex'))) FROM {keys}");
        self.query(&query, tasks.iter().map(Argument::from).collect()).map(drop)
    }
}
