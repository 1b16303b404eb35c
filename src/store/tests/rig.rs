//! Runs a test on each kind of store, with a clock that it sets and with seeded chance.

use std::cell::Cell;
use std::rc::Rc;

use super::hosts::{self, Host, NOW};
use crate::store::time::SECOND;
use crate::store::*;

pub const LEASE: Micros = Micros::from_seconds(30);

pub struct Rig {
    pub store: SharedStore,
    pub task: Name,
    pub namespace: Name,
    pub host: Rc<dyn Host>,
    chance: Cell<u64>,
    leases: Cell<u64>,
}

/// Each seed has a namespace of its own.
pub fn on_each_store(seeds: u64, test: impl Fn(&Rig)) {
    hosts::all(false).iter().for_each(|host| (1..=seeds).for_each(|seed| test(&Rig::new(host.clone(), seed))));
}

/// For a test that opens its store more than once.
pub fn on_each_shared_store(test: fn(&Rig)) {
    hosts::all(true).iter().for_each(|host| test(&Rig::new(host.clone(), 1)));
}

impl Rig {
    pub fn new(host: Rc<dyn Host>, seed: u64) -> Self {
        println!("seed {seed} on {}", host.name());
        let (namespace, task) = (Name::new(seed.to_string()).unwrap(), Name::new("a {task}").unwrap());
        let rig = Self { store: host.open(&namespace), task, namespace, host, chance: seed.into(), leases: 0.into() };
        NOW.set(SECOND * 1_800_000_000);
        rig.advance(Micros(1));
        rig
    }

    pub fn now(&self) -> Micros {
        NOW.get()
    }

    pub fn advance(&self, by: Micros) {
        NOW.set(NOW.get() + by);
        self.host.set_time(NOW.get());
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
        let request = ClaimRequest { lease, length: LEASE, host: "host", limit, is_cron, ..Default::default() };
        self.store.claim(&self.task, &request).unwrap()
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
        let (host, started_at) = ("host".into(), self.now());
        Ending { host, started_at, duration: Micros::ZERO, status, reason: None, output: None, trace: None }
    }

    pub fn summary(&self) -> Summary {
        self.store.summaries(std::slice::from_ref(&self.task)).remove(0).unwrap().unwrap()
    }
}
