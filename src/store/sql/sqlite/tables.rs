//! The tables of an SQLite store, and the version of their format.

use rusqlite::Connection;

use super::connection::NOT_OURS;
use crate::store::error::unknown_format;
use crate::store::sql::connection::{Answer, Failure};

/// "mxti".
const APPLICATION: i32 = 0x6d78_7469;

/// Version 2 has the same tables, and repeating entries in them.
const VERSIONS: [i32; 2] = [1, 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Tables {
    None,
    /// As the first release made them.
    First,
    All,
}

/// Fails unless the database is empty or a store that this release can use.
pub fn found(connection: &Connection) -> Answer<Tables> {
    let query = "SELECT application_id, user_version, schema_version,
                        (SELECT count(*) FROM sqlite_master WHERE name = 'worker_notes')
                 FROM pragma_application_id, pragma_user_version, pragma_schema_version";
    match connection.query_row(query, [], |row| <(i32, i32, i32, bool)>::try_from(row))? {
        (0, 0, 0, _) => Ok(Tables::None),
        (APPLICATION, version, _, has_all) => {
            check(version).map(|()| if has_all { Tables::All } else { Tables::First })
        }
        _ => Err(Failure::Refused(NOT_OURS.into())),
    }
}

/// A newer release may have taken the file over while it was open here.
pub fn check_version(connection: &Connection) -> Answer<()> {
    check(connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?)
}

fn check(version: i32) -> Answer<()> {
    if VERSIONS.contains(&version) { Ok(()) } else { Err(Failure::Refused(unknown_format(version))) }
}

pub fn make(connection: &Connection) -> Answer<()> {
    connection.execute_batch("BEGIN IMMEDIATE")?;
    let tables = found(connection)?;
    if tables == Tables::None {
        connection.execute_batch(include_str!("schema.sql"))?;
        connection.execute_batch(&format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = 1"))?;
    }
    if tables != Tables::All {
        connection.execute_batch(include_str!("additions.sql"))?;
    }
    Ok(connection.execute_batch("COMMIT")?)
}

pub fn make_stand_ins(connection: &Connection) -> Answer<()> {
    Ok(connection.execute_batch(include_str!("stand_ins.sql"))?)
}
