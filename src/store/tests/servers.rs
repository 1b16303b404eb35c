//! A PostgreSQL and a MySQL that all tests share, and an application's connection to them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::store::sql::connection::*;
use crate::store::sql::server::{DatabaseUrl, Server};
use crate::store::{Bell, Name, Result};

pub const KINDS: [&str; 2] = ["pgsql", "mysql"];

/// Of the database "test". The server ends with this process, which holds its input open.
fn shared_url(kind: &str) -> &'static str {
    static SERVERS: [OnceLock<(Child, String)>; 2] = [const { OnceLock::new() }; 2];
    let start = || {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/sql-server"));
        let mut child = command.arg(kind).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(line.starts_with(kind), "{line}");
        (child, line.split(' ').next().unwrap().into())
    };
    &SERVERS[usize::from(kind == "mysql")].get_or_init(start).1
}

pub fn unique_name() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("test_{}", COUNT.fetch_add(1, Relaxed))
}

#[derive(Clone)]
pub struct TestDatabase {
    pub kind: &'static str,
    pub url: String,
}

impl TestDatabase {
    pub fn shared(kind: &'static str) -> Self {
        Self { kind, url: shared_url(kind).into() }
    }

    pub fn empty(kind: &'static str) -> Self {
        let (shared, name) = (Self::shared(kind), unique_name());
        shared.run(&format!("CREATE DATABASE {name}"));
        Self { kind, url: format!("{}{name}", shared.url.strip_suffix("test").unwrap()) }
    }

    pub fn server(&self) -> Arc<dyn Database + Send + Sync> {
        let url = DatabaseUrl::parse(&self.url, Path::new("/")).unwrap();
        Server::new(url).with_patience(Duration::from_secs(60)).unwrap()
    }

    pub fn connected(&self, mut body: impl FnMut(&dyn Connection)) {
        let mut body = |connection: &dyn Connection| {
            body(connection);
            Ok(())
        };
        self.server().lend(Access::Write, &mut body).unwrap();
    }

    pub fn run(&self, sql: &str) {
        self.connected(|connection| connection.run_script(sql).unwrap());
    }
}

/// A connection on which the application has a transaction open.
pub struct Application<'a>(pub &'a dyn Connection, pub Dialect);

impl Connection for Application<'_> {
    fn query(&self, sql: &str, parameters: &[Parameter]) -> Answer<Vec<Vec<Value>>> {
        self.0.query(sql, parameters)
    }

    fn execute(&self, sql: &str, parameters: &[Parameter]) -> Answer<u64> {
        self.0.execute(sql, parameters)
    }

    fn run_script(&self, sql: &str) -> Answer<()> {
        panic!("the store ran {sql} in the application's transaction")
    }

    fn has_callers_transaction(&self) -> bool {
        true
    }
}

impl Database for Application<'_> {
    fn dialect(&self) -> Dialect {
        self.1
    }

    fn label(&self) -> String {
        "application".into()
    }

    fn is_borrowed(&self) -> bool {
        true
    }

    fn lend(&self, _: Access, body: &mut dyn FnMut(&dyn Connection) -> Answer<()>) -> Answer<()> {
        body(self)
    }

    fn with_patience(&self, _: Duration) -> Option<Arc<dyn Database + Send + Sync>> {
        None
    }

    fn listen(&self, _: &Name) -> Result<Option<Box<dyn Bell>>> {
        Ok(None)
    }
}
