//! One task inside one transaction.

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

use crate::store::name::Name;
use crate::store::time::Micros;

/// The two clocks of a store, which tests replace.
#[derive(Clone, Copy)]
pub struct Clocks {
    pub wall: fn() -> Micros,
    /// For leases. It counts from the host's start, and is never set.
    pub boot: fn() -> Micros,
}

pub struct Task<'a> {
    connection: &'a Connection,
    pub number: i64,
    pub is_defined: bool,
    pub is_cron: bool,
    pub is_paused: bool,
    /// Both are read once the transaction has begun, so that nothing in it lies in their future.
    pub now: Micros,
    pub uptime: Micros,
}

impl<'a> Task<'a> {
    pub fn find(connection: &'a Connection, namespace: &Name, name: &Name, clocks: Clocks) -> Result<Option<Self>> {
        let query = "SELECT task, defined, schedule NOTNULL, paused FROM tasks WHERE namespace = ? AND name = ?";
        let read = |row: &Row| {
            let (number, is_defined, is_cron, is_paused) = row.try_into()?;
            let (now, uptime) = ((clocks.wall)(), (clocks.boot)());
            Ok(Self { connection, number, is_defined, is_cron, is_paused, now, uptime })
        };
        connection.prepare_cached(query)?.query_row((namespace.bytes(), name.bytes()), read).optional()
    }

    pub fn find_or_add(connection: &'a Connection, namespace: &Name, name: &Name, clocks: Clocks) -> Result<Self> {
        if let Some(task) = Self::find(connection, namespace, name, clocks)? {
            return Ok(task);
        }
        connection.execute("INSERT INTO tasks (namespace, name) VALUES (?, ?)", (namespace.bytes(), name.bytes()))?;
        Self::find(connection, namespace, name, clocks)?.ok_or(rusqlite::Error::QueryReturnedNoRows)
    }

    /// Gives the number of rows that it changed.
    pub fn run(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        self.connection.prepare_cached(sql)?.execute(parameters)
    }

    pub fn row<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.connection.prepare_cached(sql)?.query_row(parameters, read).optional()
    }

    /// The first column of the first row, unless that is NULL.
    pub fn value<T: FromSql>(&self, sql: &str, parameters: impl Params) -> Result<Option<T>> {
        Ok(self.row(sql, parameters, |row| row.get(0))?.flatten())
    }

    /// Reads rows until `read` gives `None`.
    pub fn rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> Result<Option<T>>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_map(parameters, read)?.map_while(Result::transpose).collect()
    }

    pub fn drop_if_unused(&self) -> Result<()> {
        let sql = "DELETE FROM tasks WHERE task = ?1 AND NOT defined AND NOT paused
                   AND NOT EXISTS (SELECT 1 FROM leases WHERE task = ?1)
                   AND NOT EXISTS (SELECT 1 FROM entries WHERE task = ?1)";
        self.run(sql, [self.number]).map(drop)
    }

    pub fn last_row_number(&self) -> i64 {
        self.connection.last_insert_rowid()
    }

    /// The time of the earliest entry that waits.
    pub fn earliest(&self) -> Result<Option<Micros>> {
        let query =
            "SELECT time FROM entries WHERE task = ? AND token IS NULL AND failed_at IS NULL ORDER BY time LIMIT 1";
        self.row(query, [self.number], |row| Ok(row.get(0).unwrap_or(Micros::MAX)))
    }
}

impl ToSql for Micros {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for Micros {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        i64::column_result(value).map(Self)
    }
}
