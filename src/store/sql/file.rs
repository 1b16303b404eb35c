//! Opens a store's database: makes it at first use, and leaves alone one that is not ours.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{self as unix, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::os::descriptor::Placeholders;
use crate::os::{self, touch};
use crate::store::error::unknown_format;

/// "mxti".
const APPLICATION: i32 = 0x6d78_7469;
const VERSION: i32 = 1;

const NOT_OURS: &str = "the file is not a store of mexti's";

pub enum Failure {
    /// Another process is writing.
    Busy,
    Outage(String),
    Refused(String),
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => Self::Busy,
            Some(NotADatabase) => Self::Refused(NOT_OURS.into()),
            Some(DiskFull | OutOfMemory) => Self::Outage(error.to_string()),
            Some(SystemIoFailure) => Self::Outage(format!("{error}; the disk may be full")),
            _ => Self::Refused(error.to_string()),
        }
    }
}

fn cannot(action: &str, path: &Path, error: &io::Error) -> Failure {
    let cause = format!("cannot {action} {}: {}", path.display(), os::describe(error));
    if error.kind() == io::ErrorKind::StorageFull { Failure::Outage(cause) } else { Failure::Refused(cause) }
}

pub fn open_memory() -> Result<Connection, Failure> {
    let connection = Connection::open_in_memory()?;
    connection.set_prepared_statement_cache_capacity(64);
    make_tables(&connection)?;
    Ok(connection)
}

pub fn open(path: &Path) -> Result<Connection, Failure> {
    let _placeholders = Placeholders::new().map_err(|error| cannot("open", path, &error))?;
    create(path).map_err(|error| cannot("create", path, &error))?;
    let path = &fs::canonicalize(path).map_err(|error| cannot("open", path, &error))?;
    check_access(path)?;

    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // The caller does the waiting, where it keeps no fork waiting too.
    connection.busy_timeout(Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(64);
    let is_new = is_empty(&connection)?;
    // Setting an entry syncs three pages, and at half the usual size that is a quarter faster.
    connection.execute_batch("PRAGMA page_size = 2048")?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY")?;
    if is_new {
        make_tables(&connection)?;
    }
    // SQLite gives its side files the mode of the database, but not its group.
    if let Ok(file) = fs::metadata(path) {
        let differs = |side: &PathBuf| fs::symlink_metadata(side).is_ok_and(|side| side.gid() != file.gid());
        side_files(path)
            .iter()
            .filter(|side| differs(side))
            .for_each(|side| _ = unix::lchown(side, None, Some(file.gid())));
    }
    Ok(connection)
}

/// A newer release may have taken the file over while it was open here.
pub fn check_version(connection: &Connection) -> Result<(), Failure> {
    match connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))? {
        VERSION => Ok(()),
        version => Err(Failure::Refused(unknown_format(version))),
    }
}

/// Whoever may replace the file, by the mode of its folder, may also write to it. So a web server
/// and a worker that share a folder share the store, whichever of them comes first.
fn create(path: &Path) -> io::Result<()> {
    const STICKY: u32 = 0o1000;
    let file = match File::create_new(path) {
        Err(_) if path.symlink_metadata().is_ok() => return Ok(()),
        file => file?,
    };
    let folder = fs::metadata(path.parent().unwrap_or(path))?;
    let writers = if folder.mode() & STICKY == 0 { folder.mode() & 0o022 } else { 0 };
    if writers != 0 {
        // Both fail harmlessly for a user outside that group, and on a file system without modes.
        let _ = unix::fchown(&file, None, Some(folder.gid()));
        let _ = file.set_permissions(Permissions::from_mode(file.metadata()?.mode() | writers | writers << 1));
    }
    Ok(())
}

/// SQLite would settle for reading, and leave side files that lock the owner out.
fn check_access(path: &Path) -> Result<(), Failure> {
    let file = fs::metadata(path).map_err(|error| cannot("open", path, &error))?;
    // To SQLite, a file of one byte is an empty database.
    if !file.is_file() || file.len() == 1 {
        return Err(Failure::Refused(NOT_OURS.into()));
    }
    let check = |path: &Path| touch::check_access(path).map_err(|error| cannot("write to", path, &error));
    check(path)?;
    side_files(path).iter().try_for_each(|side| match touch::check_access(side) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => check(path.parent().unwrap_or(path)),
        result => result.map_err(|error| cannot("write to", side, &error)),
    })
}

fn side_files(path: &Path) -> [PathBuf; 2] {
    ["-wal", "-shm"].map(|suffix| {
        let mut side = path.as_os_str().to_owned();
        side.push(suffix);
        side.into()
    })
}

/// Fails unless the database is empty or a store that this release can use.
fn is_empty(connection: &Connection) -> Result<bool, Failure> {
    let query = "SELECT application_id, user_version, schema_version
                 FROM pragma_application_id, pragma_user_version, pragma_schema_version";
    match connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))? {
        (0, 0, 0) => Ok(true),
        (APPLICATION, VERSION, _) => Ok(false),
        (APPLICATION, version, _) => Err(Failure::Refused(unknown_format(version))),
        _ => Err(Failure::Refused(NOT_OURS.into())),
    }
}

fn make_tables(connection: &Connection) -> Result<(), Failure> {
    connection.execute_batch("BEGIN IMMEDIATE")?;
    if is_empty(connection)? {
        connection.execute_batch(include_str!("schema.sql"))?;
        connection.execute_batch(&format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}"))?;
    }
    Ok(connection.execute_batch("COMMIT")?)
}
