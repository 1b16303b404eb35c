//! A worker's side of its store: its name, its leases, the store's clock, and outages.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use super::hold::Hold;
use super::renewer::Renewer;
use super::state::Settings;
use crate::os::clock::Clock;
use crate::os::process;
use crate::reactor;
use crate::store::time::micros;
use crate::store::{self, Bell, ClaimRequest, Error, Look, Micros, Name, Rung, Store};
use crate::timer::{MAX_DELAY, Nanos};
use crate::zend::{Throw, engine};

/// Why a step of a worker did not get through.
pub enum Fault {
    Store(Error),
    Php(Throw),
}

pub type Step<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Php(throw)
    }
}

pub struct StoreAccess {
    pub store: crate::store::SharedStore,
    pub host: String,
    pub is_in_memory: bool,
    name: String,
    lease: Nanos,
    leases_named: Cell<u64>,
    /// How far the store's clock is ahead of this host's.
    ahead: Cell<Micros>,
    /// A store in memory has neither.
    renewer: RefCell<Option<Renewer>>,
    bell: RefCell<Option<Box<dyn Bell>>>,
    has_listened: Cell<bool>,
    /// Whether a failure of the store has been logged, and its end has not.
    has_complained: Cell<bool>,
}

impl StoreAccess {
    pub fn new(Settings { store, lease, is_in_memory, .. }: Settings) -> io::Result<Self> {
        // The hasher's keys are the parent's in a forked child, so the rest has to tell them apart.
        let name = format!("{:016x}", RandomState::new().hash_one((std::process::id(), Clock::Wall.now())));
        let renewer = (!is_in_memory).then(|| Renewer::start(store.clone(), name.clone(), lease)).transpose()?;
        Ok(Self {
            store,
            host: process::host_name(),
            is_in_memory,
            name,
            // Such a store goes with its worker, so nobody would see a lease lapse.
            lease: if is_in_memory { MAX_DELAY } else { lease },
            leases_named: Cell::new(0),
            ahead: Cell::default(),
            renewer: RefCell::new(renewer),
            bell: RefCell::new(None),
            has_listened: Cell::new(false),
            has_complained: Cell::new(false),
        })
    }

    /// Whether time stands still for the store, so that runs take place in this process.
    pub fn is_frozen(&self) -> bool {
        self.is_in_memory && reactor::with(|reactor| reactor.clock.frozen().is_some())
    }

    /// On the store's clock, as far as it is known.
    pub fn now(&self) -> Micros {
        self.local_now() + self.ahead.get()
    }

    pub fn to_local(&self, time: Micros) -> Micros {
        time.saturating_sub(self.ahead.get())
    }

    fn local_now(&self) -> Micros {
        micros(if self.is_in_memory { reactor::with(|reactor| reactor.clock.wall()) } else { Clock::Wall.now() })
    }

    pub fn name_lease(&self) -> String {
        self.leases_named.set(self.leases_named.get() + 1);
        format!("{}-{}", self.name, self.leases_named.get())
    }

    /// With a claim comes the hold on its lease.
    pub fn claim(
        &self,
        task: &Name,
        lease: &str,
        limit: usize,
        is_cron: bool,
    ) -> store::Result<(Look, Option<Arc<Hold>>)> {
        let (asked_at, before) = (Clock::Boot.now(), self.local_now());
        let request =
            ClaimRequest { lease, length: micros(self.lease), host: &self.host, limit, is_cron, ..Default::default() };
        let look = self.store.claim(task, &request)?;
        // Clocks that agree to within the time of the call count as the same.
        self.ahead.set(look.now - look.now.min(self.local_now()).max(before));
        let hold = look.claim.as_ref().map(|claim| Hold::new(task.clone(), claim.lease.clone(), self.lease, asked_at));
        Ok((look, hold.map(Arc::new)))
    }

    pub fn keep(&self, hold: &Arc<Hold>) {
        self.renewer.borrow().iter().for_each(|renewer| renewer.keep(hold.clone()));
    }

    pub fn set_tasks(&self, tasks: Vec<Name>) {
        self.renewer.borrow().iter().for_each(|renewer| renewer.set_tasks(tasks.clone()));
    }

    pub fn attend(&self, task: &Name) -> store::Result<()> {
        self.store.attend(std::slice::from_ref(task), &self.name, micros(self.lease))
    }

    /// Without a bell the worker is only late, so it goes on, and tries again at each look.
    pub fn listen(&self) {
        if let Some(bell) = &*self.bell.borrow() {
            return bell.refresh();
        }
        match self.store.listen() {
            Ok(bell) => {
                let _ = bell.as_ref().map(|bell| reactor::with(|reactor| reactor.watch(bell.descriptor())));
                self.bell.replace(bell);
            }
            Err(error) if !self.has_listened.get() => {
                engine::log(&format!("mexti: {error}. Until that passes, a new entry may run a third of a lease late"))
            }
            Err(_) => {}
        }
        self.has_listened.set(true);
    }

    pub fn has_listened(&self) -> bool {
        self.has_listened.get()
    }

    /// Whether it is time to look at all tasks, and what the bell has rung for.
    pub fn take_news(&self) -> (bool, Option<Rung>) {
        (
            self.renewer.borrow().as_ref().is_some_and(Renewer::take_ring),
            self.bell.borrow().as_ref().map(|bell| bell.take()),
        )
    }

    pub fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.renewer.borrow().iter().try_for_each(|renewer| each(renewer.descriptor()))?;
        self.bell.borrow().iter().try_for_each(|bell| each(bell.descriptor()))
    }

    pub fn is_down(&self) -> bool {
        self.renewer.borrow().as_ref().is_some_and(Renewer::is_down)
    }

    pub fn complain(&self, error: &Error) {
        if matches!(error, Error::Outage { .. }) {
            self.renewer.borrow().iter().for_each(Renewer::report_outage);
        }
        if !self.has_complained.replace(true) {
            engine::log(&format!("mexti: {error}. The worker goes on when the store is back"));
        }
    }

    pub fn has_complained(&self) -> bool {
        self.has_complained.get()
    }

    pub fn note_recovery(&self) {
        self.has_complained.set(false);
    }

    pub fn close(&self, tasks: &[Name]) {
        self.bell.take();
        match self.renewer.take() {
            Some(renewer) => renewer.quit(),
            None if self.is_in_memory => _ = self.store.attend(tasks, &self.name, Micros::ZERO),
            None => {}
        }
    }
}
