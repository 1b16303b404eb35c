//! The native threads of a worker, which go on while PHP is busy. One renews leases. One checks in,
//! writes the counts and hands back what has waited too long. One probes servers that are failing, and
//! only that one ever waits for such a server.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::roster::Roster;
use super::run_watch::WATCH_INTERVAL;
use super::tender::Tender;
use super::tenure::Tenure;
use crate::lease::{Errand, Errands, Renewer};
use crate::os::Nanos;
use crate::os::chime::Chime;
use crate::os::clock::Clock;
use crate::schedule::Tally;
use crate::store::time::micros;
use crate::store::{Micros, SharedStore};

/// Between tries at a store that is failing.
const RETRY: Nanos = Nanos::from_millis(200);

/// For a call that holds up the tasks of other servers, and for any other.
const SHORT_PATIENCE: Duration = Duration::from_secs(1);
const LONG_PATIENCE: Duration = Duration::from_secs(4);

/// How long a worker that ends waits to be taken out of the count, and for a thread that has no more to do.
const FAREWELL: Duration = Duration::from_secs(1);
const MOMENT: Duration = Duration::from_millis(100);

pub struct Steward {
    office: Arc<Office>,
    renewer: Arc<Renewer<Tender>>,
    errands: Errands,
    prober: Errands,
    probe: Arc<Errand>,
    _check_in: Errand,
    _counting: Errand,
}

/// What the threads share.
struct Office {
    roster: Arc<Roster>,
    tally: Arc<Tally>,
    worker: String,
    lease: Nanos,
    patient: SharedStore,
    impatient: SharedStore,
    has_several_servers: AtomicBool,
    /// Rings when the roster has answers.
    chime: Chime,
}

impl Steward {
    pub fn start(
        store: &SharedStore,
        roster: Arc<Roster>,
        tally: Arc<Tally>,
        worker: String,
        lease: Nanos,
    ) -> io::Result<Self> {
        let (patient, impatient) = (store.with_patience(LONG_PATIENCE), store.with_patience(SHORT_PATIENCE));
        let (has_several_servers, chime) = (AtomicBool::new(false), Chime::new()?);
        let office = Arc::new(Office { roster, tally, worker, lease, patient, impatient, has_several_servers, chime });
        let (errands, prober) = (Errands::new("mexti-errands"), Errands::new("mexti-probe"));

        let own = office.clone();
        let probe = Arc::new(prober.add(Nanos::MAX, move || Some(own.probe()))?);
        let (own, own_probe) = (office.clone(), probe.clone());
        let _check_in = errands.add(Clock::Boot.now() + lease / 3, move || Some(own.check_in(&own_probe)))?;
        let own = office.clone();
        let _counting = errands.add(Clock::Boot.now() + Tally::INTERVAL, move || Some(own.write_counts()))?;
        Ok(Self {
            office,
            renewer: Renewer::start(Tender(store.clone()))?,
            errands,
            prober,
            probe,
            _check_in,
            _counting,
        })
    }

    /// Readable when the roster has answers.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.office.chime.as_fd()
    }

    pub fn take_ring(&self) -> bool {
        self.office.chime.take()
    }

    /// `None` while all tasks are on one server, where waiting for it holds up no other.
    pub fn impatient_store(&self) -> Option<&SharedStore> {
        self.office.has_several_servers.load(Relaxed).then_some(&self.office.impatient)
    }

    pub fn count_servers(&self) {
        self.office.count_servers();
    }

    pub fn probe_now(&self) {
        self.probe.bring_forward(Nanos::ZERO);
    }

    /// Looks after it for as long as it exists. Neither step can fail, since both threads are there.
    pub fn keep(&self, tenure: &Arc<Tenure>, can_be_killed: bool) {
        let interval = can_be_killed.then_some(WATCH_INTERVAL);
        tenure.add_upkeep(self.renewer.keep(tenure.lease.clone(), Arc::downgrade(tenure), interval).ok());
        tenure.hand_back_at.inspect(|&time| self.settle_at(tenure, time));
    }

    /// Hands back what has not begun by then, and sends the outbox until the store has it.
    pub fn settle_at(&self, tenure: &Arc<Tenure>, time: Nanos) {
        let (office, own) = (self.office.clone(), Arc::downgrade(tenure));
        let hand_back = move || {
            let tenure = own.upgrade()?;
            tenure.hand_back();
            tenure.settle(&**office.store()).err().map(|_| Clock::Boot.now() + RETRY)
        };
        tenure.add_upkeep(self.errands.add(time, hand_back).ok());
    }

    /// Takes the worker out of the count. A thread that is stuck on the store is left to end by itself.
    pub fn close(&self) {
        let office = self.office.clone();
        office.chime.mute();
        self.renewer.close(MOMENT);
        self.prober.close(MOMENT, || {});
        self.errands.close(FAREWELL, move || {
            office.call(&office.patient, false, Micros::ZERO);
            office.write_counts();
        });
    }
}

impl Office {
    fn store(&self) -> &SharedStore {
        if self.has_several_servers.load(Relaxed) { &self.impatient } else { &self.patient }
    }

    /// Gives the time of the next.
    fn check_in(&self, probe: &Errand) -> Nanos {
        let began = Clock::Boot.now();
        self.call(self.store(), false, micros(self.lease));
        if self.roster.has_barred() {
            probe.bring_forward(Clock::Boot.now() + RETRY);
        }
        self.count_servers();
        // A store that is slow must leave time for the other errands.
        (began + self.lease / 3).max(Clock::Boot.now() + self.lease / 10)
    }

    /// Gives the time of the next.
    fn probe(&self) -> Nanos {
        self.call(&self.patient, true, micros(self.lease));
        if self.roster.has_barred() { Clock::Boot.now() + RETRY.min(self.lease / 3) } else { Nanos::MAX }
    }

    /// Gives the time of the next. They can wait for the end of an outage.
    fn write_counts(&self) -> Nanos {
        if !self.roster.has_barred() {
            self.tally.write(&*self.impatient);
        }
        Clock::Boot.now() + Tally::INTERVAL
    }

    fn call(&self, store: &SharedStore, is_barred: bool, length: Micros) {
        let (places, now) = (self.roster.places(is_barred), || micros(Clock::Wall.now()));
        self.roster.check_in(&places, now, |tasks| store.check_in(&self.worker, length, tasks));
        self.chime.ring();
    }

    fn count_servers(&self) {
        let presences = self.roster.presences(&self.roster.places(false));
        let mut servers = presences.iter().map(|presence| self.patient.server_of(&presence.task));
        let first = servers.next();
        self.has_several_servers.store(servers.any(|server| Some(server) != first), Relaxed);
    }
}
