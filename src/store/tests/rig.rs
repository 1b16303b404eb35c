//! A store of each kind, a clock for them, and seeded chance.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use crate::redis::{Kept, Request, Url, cmd};
use crate::store::redis::Redis;
use crate::store::sql::{Clocks, Sqlite};
use crate::store::time::SECOND;
use crate::store::*;

pub const LEASE: Micros = Micros::from_seconds(30);

thread_local! {
    static NOW: Cell<Micros> = const { Cell::new(Micros::ZERO) };
}

pub struct Rig {
    pub store: crate::store::SharedStore,
    pub task: Name,
    url: Option<Url>,
    chance: Cell<u64>,
    leases: Cell<u64>,
}

/// Runs the test on both stores, with each seed.
pub fn on_both_stores(seeds: u64, test: fn(&Rig)) {
    let server = Server::start();
    for seed in 1..=seeds {
        let namespace = Name::new(seed.to_string()).unwrap();
        let clocks = Clocks { wall: || NOW.get(), boot: || NOW.get() };
        let sqlite: crate::store::SharedStore = Arc::new(Sqlite::new(None, namespace.clone(), clocks));
        let redis = Arc::new(Redis::new(server.url.clone(), &namespace));
        for (store, url) in [(sqlite, None), (redis, Some(server.url.clone()))] {
            println!("seed {seed} on {}", if url.is_some() { "Redis" } else { "SQLite" });
            let rig = Rig { store, task: Name::new("a {task}").unwrap(), url, chance: seed.into(), leases: 0.into() };
            NOW.set(SECOND * 1_800_000_000);
            rig.advance(Micros(1));
            test(&rig);
        }
    }
}

impl Rig {
    pub fn now(&self) -> Micros {
        NOW.get()
    }

    pub fn advance(&self, by: Micros) {
        NOW.set(NOW.get() + by);
        if let Some(url) = &self.url {
            Kept::client(url)
                .run::<()>(&Request::new(
                    b"now",
                    cmd("HSET").arg("mexti:scheduler:test").arg("now").arg(NOW.get()).take(),
                ))
                .unwrap();
        }
    }

    pub fn below(&self, bound: i64) -> i64 {
        self.chance.set(self.chance.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        (self.chance.get() >> 24) as i64 % bound
    }

    pub fn time_below(&self, bound: Micros) -> Micros {
        Micros(self.below(bound.0))
    }

    pub fn new_lease(&self) -> String {
        self.leases.set(self.leases.get() + 1);
        format!("lease {}", self.leases.get())
    }

    pub fn claim(&self, lease: &str, limit: usize, is_cron: bool) -> Look {
        self.store
            .claim(
                &self.task,
                &ClaimRequest { lease, length: LEASE, host: "host", limit, is_cron, ..Default::default() },
            )
            .unwrap()
    }

    /// Now and then twice, as after a broken connection.
    pub fn settle(&self, settlement: &Settlement) -> bool {
        let held = self.store.settle(&self.task, settlement).unwrap();
        if self.below(4) == 0 {
            self.store.settle(&self.task, settlement).unwrap();
        }
        held
    }

    pub fn ending(&self, status: Status) -> Ending {
        Ending {
            host: "host".into(),
            started_at: self.now(),
            duration: Micros::ZERO,
            status,
            reason: None,
            output: None,
        }
    }

    pub fn summary(&self) -> Summary {
        self.store.summary(&self.task).unwrap().unwrap()
    }
}

struct Server {
    process: Child,
    url: Url,
}

impl Server {
    fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let mut process = Command::new("redis-server")
            .args(["--bind", "127.0.0.1", "--port", &port, "--save", ""])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("eady to accept connections")));
        Self { process, url: Url::parse(&format!("redis://127.0.0.1:{port}"), &Default::default()).unwrap() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
