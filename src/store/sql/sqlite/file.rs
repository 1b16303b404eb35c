//! Opens a store's database: makes it at the first write, and leaves alone one that is not ours.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{self as unix, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::connection::NOT_OURS;
use super::log::Log;
use super::tables::{self, Tables};
use crate::os::descriptor::Placeholders;
use crate::os::{self, touch};
use crate::store::sql::connection::{Access, Answer, Failure};

/// The first that takes 32,766 parameters.
const OLDEST_LIBRARY: i32 = 3_032_000;

pub struct Opened {
    pub connection: Connection,
    /// `None` in memory, and where it is only fit for the read that it was opened for.
    pub log: Option<Log>,
}

fn cannot(action: &str, path: &Path, error: &io::Error) -> Failure {
    let cause = format!("cannot {action} {}: {}", path.display(), os::describe(error));
    let passes = error.kind() == io::ErrorKind::StorageFull || os::marks::lacks_descriptors(error);
    if passes { Failure::Outage(cause) } else { Failure::Refused(cause) }
}

fn check_library() -> Answer<()> {
    if rusqlite::version_number() >= OLDEST_LIBRARY {
        return Ok(());
    }
    Err(Failure::Refused(format!(
        "the SQLite library has version {}, and mexti needs 3.32 or later",
        rusqlite::version()
    )))
}

pub fn open_memory() -> Answer<Opened> {
    check_library()?;
    let connection = Connection::open_in_memory()?;
    configure(&connection)?;
    tables::make(&connection)?;
    Ok(Opened { connection, log: None })
}

fn configure(connection: &Connection) -> Answer<()> {
    // The caller does the waiting, where it keeps no fork waiting too.
    connection.busy_timeout(Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(96);
    Ok(connection.execute_batch("PRAGMA temp_store = MEMORY")?)
}

pub fn open(path: &Path, access: Access) -> Answer<Opened> {
    check_library()?;
    let _placeholders = Placeholders::new().map_err(|error| cannot("open", path, &error))?;
    let missing = || Failure::Missing(String::new());
    match access {
        Access::Read if matches!(path.try_exists(), Ok(false)) => return Err(missing()),
        Access::Read => {}
        Access::Write => create(path).map_err(|error| cannot("create", path, &error))?,
    }
    let path = &fs::canonicalize(path).map_err(|error| cannot("open", path, &error))?;
    check_access(path)?;
    let [log_path, _] = &side_files(path);
    let identity = os::file::identity(path).unwrap_or_default();
    Log::check_owner(log_path, identity)?;

    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    configure(&connection)?;
    let tables = tables::found(&connection)?;
    share_side_files(path);
    let has_log = connection.query_row("PRAGMA journal_mode", [], |row| row.get::<_, String>(0))? == "wal";
    match (access, tables) {
        (Access::Read, Tables::None) => return Err(missing()),
        (Access::Read, Tables::First) => {
            return tables::make_stand_ins(&connection).map(|()| Opened { connection, log: None });
        }
        (Access::Read, Tables::All) if !has_log => return Ok(Opened { connection, log: None }),
        _ => {}
    }
    // Setting an entry syncs three pages, and at half the usual size that is a quarter faster.
    connection.execute_batch("PRAGMA page_size = 2048; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    if tables::found(&connection)? != Tables::All {
        tables::make(&connection)?;
    }
    share_side_files(path);
    let log = Log::open(log_path, identity).map_err(|error| cannot("open", log_path, &error))?;
    Ok(Opened { connection, log: Some(log) })
}

/// SQLite gives them the mode of the database, but not its group.
fn share_side_files(path: &Path) {
    let Ok(file) = fs::metadata(path) else { return };
    let differs = |side: &&PathBuf| fs::symlink_metadata(side).is_ok_and(|side| side.gid() != file.gid());
    side_files(path).iter().filter(differs).for_each(|side| _ = unix::lchown(side, None, Some(file.gid())));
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
fn check_access(path: &Path) -> Answer<()> {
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
