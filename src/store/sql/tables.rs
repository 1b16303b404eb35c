//! Making a server's tables, and telling why they can't be used.

use super::connection::{Answer, Dialect, Failure};
use super::session::Session;
use crate::store::error::unknown_format;

pub const VERSION: i64 = 1;

/// The first is made first, and gets its row last. So where it is empty, the others are ours.
const TABLES: [&str; 11] = [
    "format",
    "tasks",
    "progress",
    "entries",
    "leases",
    "fates",
    "kills",
    "workers",
    "worker_notes",
    "history",
    "counts",
];

/// "mexti" as a number, for an advisory lock.
const LOCK: i64 = 0x6d_6578_7469;

/// What `mexti schema` prints. It does no harm to run it twice. An SQLite file needs none.
pub fn schema(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Sqlite => "",
        Dialect::Postgres => include_str!("postgres.sql"),
        Dialect::Mysql => include_str!("mysql.sql"),
    }
}

pub fn check_version(version: Option<i64>) -> Answer<()> {
    match version {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(Failure::Refused(unknown_format(newer))),
        Some(_) => Err(Failure::Foreign("mexti_format has no version".into())),
        None => Err(Failure::Missing("mexti_format is empty".into())),
    }
}

pub fn check_server(session: &Session) -> Answer<()> {
    let query = match session.dialect {
        Dialect::Sqlite => return Ok(()),
        Dialect::Postgres => "SELECT current_setting('server_version')",
        Dialect::Mysql => "SELECT VERSION()",
    };
    too_old(session.dialect, &session.row(query, Vec::new())?.text())
        .map_or(Ok(()), |cause| Err(Failure::Refused(cause)))
}

fn too_old(dialect: Dialect, version: &str) -> Option<String> {
    let (product, oldest) = match dialect {
        Dialect::Postgres => ("PostgreSQL", "13"),
        _ if version.contains("MariaDB") => ("MariaDB", "10.6"),
        _ => ("MySQL", "8.0"),
    };
    let numbers =
        |text: &str| -> Vec<u32> { text.split(|c: char| !c.is_ascii_digit()).map_while(|n| n.parse().ok()).collect() };
    (numbers(version) < numbers(oldest))
        .then(|| format!("the server has version {version}, and mexti needs {product} {oldest} or later"))
}

/// On PostgreSQL, a statement that names a missing table would spoil the application's transaction.
pub fn check_presence(session: &Session) -> Answer<()> {
    if session.dialect != Dialect::Postgres {
        return Ok(());
    }
    let present = present(session)?;
    let missing = TABLES.iter().find(|table| !present.contains(table));
    missing.map_or(Ok(()), |table| Err(Failure::Missing(format!("there is no table mexti_{table}"))))
}

fn present(session: &Session) -> Answer<Vec<&'static str>> {
    let test = |table| match session.dialect {
        Dialect::Postgres => format!("CAST(to_regclass('mexti_{table}') IS NOT NULL AS integer)"),
        _ => format!(
            "(SELECT count(*) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'mexti_{table}')"
        ),
    };
    // MySQL looks for each in turn, while another process may be making them.
    let tests: Vec<_> = TABLES.iter().rev().map(test).collect();
    let mut row = session.row(&format!("SELECT {}", tests.join(", ")), Vec::new())?;
    Ok(TABLES.into_iter().rev().filter(|_| row.flag()).collect())
}

/// Is called after a statement has missed a table or a column. Says whether the store has been made,
/// and fails if what is there is not a store that this release can use.
pub fn exist(session: &Session) -> Answer<bool> {
    if session.dialect == Dialect::Sqlite {
        return Ok(false);
    }
    let present = present(session)?;
    match present.last() {
        None => Ok(false),
        Some(&"format") => match session.query("SELECT version FROM mexti_format", Vec::new())?.first_mut() {
            Some(row) => check_version(Some(row.int())).map(|()| true),
            None => Ok(false),
        },
        Some(_) if has_just_been_made(session)? => Ok(false),
        Some(table) => Err(Failure::Foreign(format!("there is a table mexti_{table}, but no mexti_format"))),
    }
}

/// `to_regclass()` answers from a cache, and may find only some of the tables while another process commits them.
fn has_just_been_made(session: &Session) -> Answer<bool> {
    let query = "SELECT count(*) FROM pg_class WHERE relname = 'mexti_format' AND pg_table_is_visible(oid)";
    Ok(session.dialect == Dialect::Postgres && session.row(query, Vec::new())?.flag())
}

pub fn make(session: &Session) -> Answer<()> {
    let script = schema(session.dialect);
    let result = match session.dialect {
        // Several statements in one message are one transaction.
        Dialect::Postgres => session.connection.run_script(&format!("SELECT pg_advisory_xact_lock({LOCK}); {script}")),
        _ => script.split_terminator(";\n").try_for_each(|statement| session.connection.run_script(statement)),
    };
    result.map_err(|failure| match failure {
        Failure::Refused(cause) => {
            Failure::Refused(format!("cannot make its tables: {cause}; {}", how_to_make(session.dialect)))
        }
        failure => failure,
    })
}

pub fn how_to_make(dialect: Dialect) -> String {
    format!(
        "`mexti schema {}` prints the SQL that makes them",
        if dialect == Dialect::Postgres { "pgsql" } else { "mysql" }
    )
}

/// Moves an SQLite file to format 2, which earlier releases refuse: they would end a series at its first run.
pub fn allow_series(session: &Session) -> Answer<()> {
    if session.dialect.is_server() || session.row("PRAGMA user_version", Vec::new())?.int() == 2 {
        return Ok(());
    }
    let query = format!(
        "SELECT 1 FROM workers LEFT JOIN worker_notes USING (task, worker) WHERE note IS NULL AND {} > ?u",
        session.dialect.lapse()
    );
    if session.row(&query, Vec::new())?.flag() {
        let cause =
            "a repeating entry needs format 2, and a worker of an older mexti is alive there; upgrade that first";
        return Err(Failure::Refused(cause.into()));
    }
    session.connection.run_script("PRAGMA user_version = 2")
}

#[test]
fn old_servers_are_named() {
    use Dialect::{Mysql, Postgres};
    for (dialect, version) in
        [(Postgres, "13.0"), (Postgres, "18beta1"), (Mysql, "8.0.11"), (Mysql, "10.11.6-MariaDB-0")]
    {
        assert_eq!(too_old(dialect, version), None);
    }
    for (dialect, version, need) in [
        (Postgres, "12.9 (Debian)", "PostgreSQL 13"),
        (Mysql, "5.7.44-log", "MySQL 8.0"),
        (Mysql, "10.5.2-MariaDB", "MariaDB 10.6"),
    ] {
        assert_eq!(
            too_old(dialect, version),
            Some(format!("the server has version {version}, and mexti needs {need} or later"))
        );
    }
}

#[test]
fn tables_that_are_seen_in_part_are_foreign_only_if_the_catalog_agrees() {
    use super::connection::{Connection, Parameter, Value};

    struct Server {
        formats_in_catalog: i64,
    }

    impl Connection for Server {
        fn query(&self, sql: &str, _: &[Parameter]) -> Answer<Vec<Vec<Value>>> {
            let all_but_format = TABLES.iter().rev().map(|&table| Value::Int((table != "format").into())).collect();
            Ok(vec![if sql.contains("pg_class") { vec![Value::Int(self.formats_in_catalog)] } else { all_but_format }])
        }

        fn execute(&self, _: &str, _: &[Parameter]) -> Answer<u64> {
            unreachable!()
        }

        fn run_script(&self, _: &str) -> Answer<()> {
            unreachable!()
        }
    }

    let verdict = |formats_in_catalog| {
        exist(&Session {
            connection: &Server { formats_in_catalog },
            dialect: Dialect::Postgres,
            namespace: &crate::store::Name::new(b"a").unwrap(),
            is_borrowed: false,
            is_joined: false,
            can_complete: true,
            clocks: None,
            now: Default::default(),
            uptime: Default::default(),
            woken: Default::default(),
        })
    };
    assert_eq!(verdict(1), Ok(false));
    assert!(matches!(verdict(0), Err(Failure::Foreign(_))));
}
