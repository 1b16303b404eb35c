//! A worker's side of its store: its name, its native threads and its bell.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use super::calendars::PhpCalendars;
use super::roster::Roster;
use super::settings::Settings;
use super::steward::Steward;
use super::tenure::Tenure;
use crate::os::clock::Clock;
use crate::os::{Nanos, fork, process};
use crate::reactor;
use crate::schedule::{LeaseName, Tally};
use crate::store::time::micros;
use crate::store::{self, Bell, Error, Micros, Name, Rung, SharedStore};
use crate::timer::MAX_DELAY;

pub struct StoreAccess {
    pub store: SharedStore,
    pub host: String,
    pub is_in_memory: bool,
    pub lease: Nanos,
    pub roster: Arc<Roster>,
    pub tally: Arc<Tally>,
    pub calendars: PhpCalendars,
    name: String,
    pid: u32,
    generation: u32,
    leases_named: Cell<u64>,
    is_closed: Cell<bool>,
    /// A store in memory has neither.
    steward: RefCell<Option<Steward>>,
    bell: RefCell<Option<Box<dyn Bell>>>,
}

impl StoreAccess {
    pub fn new(Settings { store, lease, is_in_memory, .. }: Settings) -> io::Result<Self> {
        let (pid, roster, tally) = (std::process::id(), Arc::new(Roster::default()), Arc::new(Tally::default()));
        // The hasher's keys are the parent's in a forked child, so the rest has to tell them apart.
        let name = format!("{:016x}", RandomState::new().hash_one((pid, Clock::Wall.now())));
        let steward =
            (!is_in_memory).then(|| Steward::start(&store, roster.clone(), tally.clone(), name.clone(), lease));
        Ok(Self {
            steward: RefCell::new(steward.transpose()?),
            store,
            host: process::host_name(),
            is_in_memory,
            // Such a store goes with its worker, so nobody would see a lease lapse.
            lease: if is_in_memory { MAX_DELAY } else { lease },
            roster,
            tally,
            calendars: PhpCalendars::default(),
            name,
            pid,
            generation: fork::generation(),
            leases_named: Cell::new(0),
            is_closed: Cell::new(false),
            bell: RefCell::new(None),
        })
    }

    /// False in a forked child, where the threads' locks may be taken for good.
    pub fn is_ours(&self) -> bool {
        self.generation == fork::generation()
    }

    /// Whether time stands still for the store, so that runs take place in this process.
    pub fn is_frozen(&self) -> bool {
        self.is_in_memory && reactor::with(|reactor| reactor.clock.frozen().is_some())
    }

    /// On this host's clock, or the script's for a store in memory.
    pub fn local_now(&self) -> Micros {
        micros(if self.is_in_memory { reactor::with(|reactor| reactor.clock.wall()) } else { Clock::Wall.now() })
    }

    /// For a call that must not hold up the tasks of other servers for long.
    pub fn impatient_store(&self) -> SharedStore {
        self.steward.borrow().as_ref().and_then(Steward::impatient_store).unwrap_or(&self.store).clone()
    }

    pub fn name_lease(&self, can_be_killed: bool) -> String {
        self.leases_named.set(self.leases_named.get() + 1);
        LeaseName { worker: &self.name, number: self.leases_named.get(), pid: self.pid, can_be_killed }.to_string()
    }

    pub fn keep(&self, tenure: &Arc<Tenure>, can_be_killed: bool) {
        self.with_steward(|steward| steward.keep(tenure, can_be_killed));
    }

    /// For one whose outbox PHP's thread may not come back to.
    pub fn settle_soon(&self, tenure: &Arc<Tenure>) {
        self.with_steward(|steward| steward.settle_at(tenure, Clock::Boot.now()));
    }

    /// For tasks that have just been defined. The answers are in the roster.
    pub fn check_in(&self, places: &[usize]) {
        self.check_in_for(places, micros(self.lease));
        self.with_steward(Steward::count_servers);
        if self.roster.has_barred() {
            self.with_steward(Steward::probe_now);
        }
    }

    fn check_in_for(&self, places: &[usize], length: Micros) {
        self.roster.check_in(places, || self.local_now(), |tasks| self.store.check_in(&self.name, length, tasks));
    }

    /// A store in memory has no thread to write them.
    pub fn write_counts_if_in_memory(&self) {
        self.is_in_memory.then(|| self.tally.write(&*self.store));
    }

    /// After an outage, the roster keeps PHP's thread off that server.
    pub fn note_failure(&self, task: &Name, error: &Error) {
        if matches!(error, Error::Outage { .. }) {
            self.with_steward(|steward| {
                self.roster.bar_server_of(task, error, |task| self.store.server_of(task));
                steward.probe_now();
            });
        }
    }

    /// Whether the roster has had answers from another thread.
    pub fn take_ring(&self) -> bool {
        self.steward.borrow().as_ref().is_some_and(Steward::take_ring)
    }

    /// Is called now and then. True if there is a new bell, which has missed all that came before.
    pub fn listen(&self) -> store::Result<bool> {
        if let Some(bell) = &*self.bell.borrow() {
            bell.refresh();
            return Ok(false);
        }
        self.bell.replace(self.store.listen()?);
        Ok(self.has_bell())
    }

    pub fn has_bell(&self) -> bool {
        self.bell.borrow().is_some()
    }

    pub fn take_bell(&self) -> Option<Rung> {
        self.bell.borrow().as_ref().map(|bell| bell.take())
    }

    pub fn with_bell<T>(&self, step: impl FnOnce(Option<BorrowedFd>) -> T) -> T {
        step(self.bell.borrow().as_ref().map(|bell| bell.descriptor()))
    }

    /// The steward's and the bell's.
    pub fn with_descriptors<T>(&self, step: impl FnOnce(&[BorrowedFd]) -> T) -> T {
        let (steward, bell) = (self.steward.borrow(), self.bell.borrow());
        step(&Vec::from_iter(steward.iter().map(Steward::descriptor).chain(bell.iter().map(|bell| bell.descriptor()))))
    }

    pub fn close(&self) {
        if self.is_closed.replace(true) {
            return;
        }
        self.bell.take();
        self.write_counts_if_in_memory();
        match self.steward.take() {
            Some(steward) => steward.close(),
            None if self.is_in_memory => self.check_in_for(&self.roster.places(false), Micros::ZERO),
            None => {}
        }
    }

    fn with_steward(&self, step: impl FnOnce(&Steward)) {
        self.steward.borrow().as_ref().map(step);
    }
}

impl Drop for StoreAccess {
    /// A forked child leaves the bell and the threads to its parent.
    fn drop(&mut self) {
        if self.is_ours() { self.close() } else { std::mem::forget((self.bell.take(), self.steward.take())) }
    }
}
