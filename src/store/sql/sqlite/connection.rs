//! An SQLite connection, in the store's terms.

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{ErrorCode, params_from_iter};

use crate::store::sql::connection::{Answer, Connection, Failure, Parameter, Value};

pub const NOT_OURS: &str = "the file is not a store of mexti's";

impl Connection for rusqlite::Connection {
    fn query(&self, sql: &str, parameters: &[Parameter]) -> Answer<Vec<Vec<Value>>> {
        let mut statement = self.prepare_cached(sql)?;
        let width = statement.column_count();
        let rows = statement.query_map(params_from_iter(parameters.iter().map(bound)), |row| {
            Ok((0..width).map(|column| row.get_ref(column).map_or(Value::Null, value)).collect())
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn execute(&self, sql: &str, parameters: &[Parameter]) -> Answer<u64> {
        Ok(self.prepare_cached(sql)?.execute(params_from_iter(parameters.iter().map(bound)))? as u64)
    }

    fn run_script(&self, sql: &str) -> Answer<()> {
        Ok(self.execute_batch(sql)?)
    }
}

fn bound<'a>(parameter: &Parameter<'a>) -> ToSqlOutput<'a> {
    ToSqlOutput::Borrowed(match *parameter {
        Parameter::Int(int) => ValueRef::Integer(int),
        Parameter::Bytes(bytes) => ValueRef::Blob(bytes),
    })
}

fn value(value: ValueRef) -> Value {
    match value {
        ValueRef::Integer(int) => Value::Int(int),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
        ValueRef::Null | ValueRef::Real(_) => Value::Null,
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => {
                Self::Conflict("another process keeps it locked".into())
            }
            Some(NotADatabase) => Self::Refused(NOT_OURS.into()),
            Some(DiskFull | OutOfMemory) => Self::Outage(error.to_string()),
            Some(SystemIoFailure) => Self::Outage(format!("{error}; the disk may be full")),
            _ => Self::Refused(error.to_string()),
        }
    }
}
