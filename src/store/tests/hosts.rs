//! Where the suite's stores are kept, and the clock that they go by.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, process};

use super::servers::{KINDS, TestDatabase, unique_name};
use crate::redis::test_server::TestServer;
use crate::store::redis::Redis;
use crate::store::sql::connection::Database;
use crate::store::sql::{Clocks, Sql};
use crate::store::{Micros, Name, SharedStore};

thread_local! {
    pub static NOW: Cell<Micros> = const { Cell::new(Micros::ZERO) };
}

pub const CLOCKS: Clocks = Clocks { wall: || NOW.get(), boot: || NOW.get() };

/// A server or a file, which one test has to itself.
pub trait Host {
    fn name(&self) -> &'static str;

    fn open(&self, namespace: &Name) -> SharedStore;

    /// Is called after each change of [`NOW`].
    fn set_time(&self, _now: Micros) {}
}

/// One of each kind, or the one that `STORE` names: sqlite, redis, pgsql or mysql.
/// SQLite is quicker in memory, where no two stores share anything.
pub fn all(is_shared: bool) -> Vec<Rc<dyn Host>> {
    let sqlite = is_chosen("sqlite").then(|| Rc::new(SqliteHost::new(is_shared)) as _);
    let redis = is_chosen("redis").then(|| Rc::new(RedisHost::start()) as _);
    sqlite.into_iter().chain(redis).chain(servers().map(|host| Rc::new(host) as _)).collect()
}

fn is_chosen(kind: &str) -> bool {
    env::var("STORE").ok().is_none_or(|only| only.eq_ignore_ascii_case(kind))
}

pub fn servers() -> impl Iterator<Item = ServerHost> {
    // MySQL locks the row behind a range, which may be another test's. A database of PostgreSQL's is dear.
    let database = |kind| if kind == "mysql" { TestDatabase::empty(kind) } else { TestDatabase::shared(kind) };
    KINDS.into_iter().filter(|kind| is_chosen(kind)).map(move |kind| ServerHost::new(database(kind)))
}

pub fn empty_databases() -> impl Iterator<Item = TestDatabase> {
    KINDS.into_iter().filter(|kind| is_chosen(kind)).map(TestDatabase::empty)
}

/// Its namespaces have a prefix, which keeps them from those of other tests.
#[derive(Clone)]
pub struct ServerHost {
    pub database: TestDatabase,
    prefix: String,
}

impl ServerHost {
    pub fn new(database: TestDatabase) -> Self {
        Self { database, prefix: unique_name() + " " }
    }

    pub fn over<D: Database + ?Sized>(&self, database: Arc<D>, namespace: &Name) -> Sql<D> {
        Sql::new(database, Name::new([self.prefix.as_bytes(), namespace.bytes()].concat()).unwrap()).with_clocks(CLOCKS)
    }
}

impl Host for ServerHost {
    fn name(&self) -> &'static str {
        self.database.kind
    }

    fn open(&self, namespace: &Name) -> SharedStore {
        Arc::new(self.over(self.database.server(), namespace))
    }
}

/// Has the folder of its file, if it has one.
struct SqliteHost(Option<PathBuf>);

impl SqliteHost {
    fn new(has_file: bool) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("mexti-store-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self(has_file.then(|| env::temp_dir().join(name)).inspect(|folder| fs::create_dir(folder).unwrap()))
    }
}

impl Host for SqliteHost {
    fn name(&self) -> &'static str {
        "SQLite"
    }

    fn open(&self, namespace: &Name) -> SharedStore {
        Arc::new(Sql::sqlite(self.0.as_ref().map(|folder| folder.join("tasks.db")), namespace.clone(), CLOCKS))
    }
}

impl Drop for SqliteHost {
    fn drop(&mut self) {
        _ = self.0.as_ref().map(fs::remove_dir_all);
    }
}

/// What the first release asked for. No later one may need more.
const RIGHTS: &str = "~mexti:scheduler:* &mexti:scheduler:* +eval +evalsha +select +ping +subscribe +publish
    +time +set +del +unlink +pexpireat +pttl +sadd +scard +sismember +smembers +srem +lpush +lrange +ltrim
    +hdel +hget +hincrby +hmget +hset +hsetnx +hvals
    +zadd +zcard +zcount +zrange +zrangebyscore +zrem +zremrangebyrank +zremrangebyscore +zscore";

pub struct RedisHost(pub TestServer);

impl RedisHost {
    pub fn start() -> Self {
        let server = TestServer::start();
        server.run::<()>("ACL", ("SETUSER", "scheduler", "on", ">secret", Vec::from_iter(RIGHTS.split_whitespace())));
        Self(server)
    }
}

impl Host for RedisHost {
    fn name(&self) -> &'static str {
        "Redis"
    }

    fn open(&self, namespace: &Name) -> SharedStore {
        Arc::new(Redis::new(self.0.url("scheduler:secret@"), namespace))
    }

    fn set_time(&self, now: Micros) {
        self.0.run::<()>("HSET", ("mexti:scheduler:test", "now", now));
    }
}
