//! One task's claims in one process: making them, and settling them.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::access::StoreAccess;
use super::fault::{Fault, Step};
use super::prospect::Prospect;
use super::tenure::Tenure;
use crate::lease::Lease;
use crate::os::clock::Clock;
use crate::schedule::{Batch, Notice, Policy};
use crate::store::time::micros;
use crate::store::{self, Claim, ClaimRequest, Micros, Name, Origin, Outlook, Store};

pub struct Claims {
    pub task: Name,
    policy: Arc<Policy>,
    prospect: Cell<Prospect>,
    /// It is kept until a claim with it is answered, since an unanswered one may have been made.
    lease_name: RefCell<Option<String>>,
    /// Those that are not settled.
    tenures: RefCell<Vec<Arc<Tenure>>>,
}

/// What is asked for.
#[derive(Clone, Copy)]
pub struct Appetite {
    pub limit: usize,
    pub is_cron: bool,
    pub can_be_killed: bool,
}

pub enum Catch {
    Nothing,
    /// The task has been forgotten, or the store has lost it.
    Undefined,
    /// It is planned, and may have nothing to run.
    New(Arc<Tenure>),
    /// What has become of the entries of a worker that is gone, with its token and its first payload.
    Lapsed(Vec<Notice>, i64, Vec<u8>),
}

impl Claims {
    pub fn new(task: Name, policy: Arc<Policy>) -> Self {
        Self { task, policy, prospect: Cell::default(), lease_name: RefCell::default(), tenures: RefCell::default() }
    }

    pub fn prospect(&self) -> Prospect {
        self.prospect.get()
    }

    pub fn update(&self, change: impl FnOnce(&mut Prospect)) {
        let mut prospect = self.prospect.get();
        change(&mut prospect);
        self.prospect.set(prospect);
    }

    /// `call` is when it was asked for and when it came, on this host's clock.
    pub fn take_outlook(&self, access: &StoreAccess, mut outlook: Outlook, call: RangeInclusive<Micros>) {
        outlook.next_lapse.take_if(|_| access.is_in_memory);
        self.update(|prospect| prospect.take_outlook(&outlook, call));
    }

    /// On the store's clock, as far as it is known.
    pub fn now(&self, access: &StoreAccess) -> Micros {
        access.local_now() + self.prospect().ahead
    }

    pub fn tenures(&self) -> Vec<Arc<Tenure>> {
        self.tenures.borrow().clone()
    }

    pub fn has_post(&self) -> bool {
        self.tenures.borrow().iter().any(|tenure| tenure.has_post() || tenure.is_settled())
    }

    /// Whether all is recorded or past recording.
    pub fn is_done(&self) -> bool {
        self.tenures.borrow().iter().all(|tenure| tenure.is_settled() || tenure.safe_until() < Clock::Boot.now())
    }

    pub fn claim(&self, access: &StoreAccess, store: &dyn Store, appetite: Appetite) -> Step<Catch> {
        let Appetite { limit, is_cron, can_be_killed } = appetite;
        access.write_counts_if_in_memory();
        let lease = &self.lease_name.borrow_mut().get_or_insert_with(|| access.name_lease(can_be_killed)).clone();
        let (length, max_leases, pace) = (micros(access.lease), self.policy.max_running, self.policy.pace());
        let request = ClaimRequest { lease, length, host: &access.host, limit, is_cron, max_leases, pace };
        let (asked_at, before) = (Clock::Boot.now(), access.local_now());
        let mut look = store.claim(&self.task, &request)?;
        self.lease_name.take();
        look.next_lapse.take_if(|_| access.is_in_memory);
        self.update(|prospect| prospect.take_look(&look, before..=access.local_now()));
        match look.claim {
            None if look.is_defined => {
                (limit > 0).then(|| self.update(Prospect::hold_off));
                Ok(Catch::Nothing)
            }
            None => Ok(Catch::Undefined),
            Some(claim) if claim.origin == Origin::Lapsed => self.take_lapsed(access, store, claim),
            Some(claim) => {
                self.take(access, claim, Lease::lenient(access.lease, asked_at), can_be_killed).map(Catch::New)
            }
        }
    }

    /// One whose answer was lost has aged unseen, and goes back as it is.
    fn take(&self, access: &StoreAccess, claim: Claim, lease: Lease, can_be_killed: bool) -> Step<Arc<Tenure>> {
        let (name, token, origin) = (claim.lease.clone(), claim.token, claim.origin);
        let mut batch = Batch::new(claim, self.policy.clone());
        let planned = batch.plan(&access.calendars);
        let tenure = Arc::new(Tenure::new(self.task.clone(), name, token, lease, batch, access.tally.clone()));
        self.tenures.borrow_mut().push(tenure.clone());
        access.keep(&tenure, can_be_killed);
        if planned.is_err() || origin == Origin::Repeated {
            tenure.post(Batch::withdraw);
        }
        planned.map(|()| tenure).map_err(|trouble| Fault::of_rules(&self.task, trouble))
    }

    fn take_lapsed(&self, access: &StoreAccess, store: &dyn Store, claim: Claim) -> Step<Catch> {
        let (token, payload) = (claim.token, claim.entries.first().map(|entry| entry.payload.clone()));
        let mut batch = Batch::new(claim, self.policy.clone());
        batch.plan(&access.calendars).map_err(|trouble| Fault::of_rules(&self.task, trouble))?;
        batch.lose(self.now(access));
        let Some(settlement) = batch.take_settlement() else {
            self.update(Prospect::hold_off);
            return Ok(Catch::Nothing);
        };
        self.update(Prospect::ring);
        // Of several workers that find it, only the one that settles it reports it.
        if !store.settle(&self.task, &settlement)? {
            return Ok(Catch::Nothing);
        }
        access.tally.add(&self.task, batch.take_counts());
        Ok(Catch::Lapsed(batch.take_notices(), token, payload.unwrap_or_default()))
    }

    pub fn settle(&self, store: &dyn Store) -> store::Result<()> {
        self.tenures.borrow().iter().try_for_each(|tenure| tenure.settle(store).map(drop))?;
        self.drop_settled();
        Ok(())
    }

    pub fn drop_settled(&self) {
        // A retry, or a time that was set during the run, may be the earliest now.
        if self.tenures.borrow_mut().extract_if(.., |tenure| tenure.is_settled()).count() > 0 {
            self.update(Prospect::ring);
        }
    }
}
