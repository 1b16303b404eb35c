//! `Scheduler::reserve()`: a worker with no loop of its own, which claims one entry when it is asked to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem;
use std::os::fd::BorrowedFd;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::access::StoreAccess;
use super::claims::{Appetite, Catch, Claims};
use super::prospect::Prospect;
use super::reserved::Reservation;
use super::settings::Settings;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::reactor;
use crate::schedule::{self, Policy, Presence, Role};
use crate::store::time::{micros, nanos};
use crate::store::{Error, Name};
use crate::zend::{Object, Result, engine};

const ONE: Appetite = Appetite { limit: 1, is_cron: false, can_be_killed: false };

/// How often it looks while it has no bell.
const POLL: Nanos = Nanos::from_millis(250);

thread_local! {
    static OPENED: RefCell<Vec<Weak<StoreAccess>>> = const { RefCell::new(Vec::new()) };
}

/// For the end of a request. A fatal error in `reserve()` drops nothing, and under php-fpm the
/// threads would go on renewing its claim.
pub fn close_reservers() {
    OPENED.take().iter().filter_map(Weak::upgrade).filter(|access| access.is_ours()).for_each(|access| access.close());
}

pub struct Reserver {
    access: Rc<StoreAccess>,
    policy: Arc<Policy>,
    guests: RefCell<HashMap<Name, Guest>>,
}

/// A task that it has been asked for.
#[derive(Clone)]
struct Guest {
    claims: Rc<Claims>,
    presence: Arc<Presence>,
    /// In the roster.
    place: usize,
}

impl Reserver {
    pub fn new(settings: Settings) -> Result<Self> {
        let access = Rc::new(StoreAccess::new(settings).map_err(reactor::Error::System)?);
        OPENED.with_borrow_mut(|opened| {
            opened.retain(|access| access.strong_count() > 0);
            opened.push(Rc::downgrade(&access));
        });
        let policy = Arc::new(Policy { has_endless_attempts: true, ..Policy::default() });
        Ok(Self { access, policy, guests: RefCell::default() })
    }

    pub fn is_ours(&self) -> bool {
        self.access.is_ours()
    }

    /// From the first task that has a due entry. Also gives the `Run`.
    pub fn reserve(&self, tasks: &[Name], wait: Nanos) -> Result<Option<(Reservation, Object)>> {
        let (access, end) = (&self.access, Clock::Steady.now() + wait);
        let waits = wait > Nanos::ZERO && !access.is_frozen();
        // A signal that comes during a call to the store has to end the wait too.
        let mut signals = waits.then(Blocked::all);
        let guests = self.guests(tasks)?;
        loop {
            let found = self.find(&guests, &mut signals)?;
            let left = end - Clock::Steady.now();
            if found.is_some() || !waits || left <= Nanos::ZERO {
                return Ok(found);
            }
            let signals = signals.get_or_insert_with(Blocked::all);
            if engine::is_interrupted() || !self.sleep(&guests, signals, left)? {
                return Ok(None);
            }
        }
    }

    fn guests(&self, tasks: &[Name]) -> Result<Vec<Guest>> {
        let mut new: Vec<_> = tasks.iter().filter(|task| !self.guests.borrow().contains_key(task)).cloned().collect();
        new.sort();
        new.dedup();
        if !new.is_empty() {
            self.welcome(&new)?;
        }
        Ok(tasks.iter().filter_map(|task| self.guests.borrow().get(task).cloned()).collect())
    }

    fn welcome(&self, tasks: &[Name]) -> Result<()> {
        let access = &self.access;
        for (task, state) in tasks.iter().zip(access.store.read_tasks(tasks)) {
            if state?.definition.is_some_and(|definition| definition.cron.is_some()) {
                return Err(Error::IsCron(task.clone()).into());
            }
        }
        let presence = |task: &Name| Arc::new(Presence::new(task.clone(), Role::Guest, micros(access.lease)));
        let presences: Vec<_> = tasks.iter().map(presence).collect();
        self.define(&presences)?;
        let mut places = Vec::new();
        for presence in presences {
            let (task, place) = (presence.task.clone(), access.roster.add(presence.clone()));
            let claims = Rc::new(Claims::new(task.clone(), self.policy.clone()));
            self.guests.borrow_mut().insert(task, Guest { claims, presence, place });
            places.push(place);
        }
        access.check_in(&places);
        Ok(())
    }

    /// A store gives nothing of a task that it has not been told of. One that it knows stays as it is.
    fn define(&self, presences: &[Arc<Presence>]) -> Result<()> {
        let tasks: Vec<_> = presences.iter().map(|presence| (&**presence, &*self.policy)).collect();
        let results = schedule::define(&*self.access.store, &tasks, &self.access.calendars)?;
        Ok(results.into_iter().try_for_each(|result| result.map(drop))?)
    }

    /// While the first task has a backlog this takes one call. Otherwise one more looks at all that are left.
    fn find(&self, guests: &[Guest], signals: &mut Option<Blocked>) -> Result<Option<(Reservation, Object)>> {
        let mut has_peeked = false;
        for (index, guest) in guests.iter().enumerate() {
            let mut found = self.take(guest, signals)?;
            if found.is_none() && !mem::replace(&mut has_peeked, true) {
                self.peek(&guests[index..])?;
                found = self.take(guest, signals)?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Claims for as long as something is known to be due, until it gets an entry that can run.
    fn take(&self, guest: &Guest, signals: &mut Option<Blocked>) -> Result<Option<(Reservation, Object)>> {
        let (access, mut found) = (&self.access, None);
        while found.is_none() && guest.claims.prospect().next_claim(true).is_some_and(|time| time <= access.local_now())
        {
            match guest.claims.claim(access, &*access.store, ONE)? {
                Catch::Nothing | Catch::Lapsed(..) => {}
                Catch::Undefined => self.define_again(guest)?,
                Catch::New(tenure) => {
                    // The payload may be too much for PHP's memory, and a fatal error would leave them blocked.
                    *signals = None;
                    found = Reservation::begin(access, &guest.claims, tenure.clone())?;
                    // A store that is too slow for the lease would be asked for ever.
                    if !tenure.is_fresh(Clock::Boot.now()) {
                        break;
                    }
                }
            }
        }
        Ok(found)
    }

    fn peek(&self, guests: &[Guest]) -> Result<()> {
        let (access, tasks) = (&self.access, guests.iter().map(|guest| guest.claims.task.clone()).collect::<Vec<_>>());
        let (before, outlooks, after) = (access.local_now(), access.store.peek(&tasks), access.local_now());
        guests.iter().zip(outlooks).try_for_each(|(guest, outlook)| {
            let outlook = outlook?;
            guest.claims.take_outlook(access, outlook, before..=after);
            if outlook.is_defined { Ok(()) } else { self.define_again(guest) }
        })
    }

    fn define_again(&self, guest: &Guest) -> Result<()> {
        self.define(std::slice::from_ref(&guest.presence))?;
        self.access.check_in(&[guest.place]);
        guest.claims.update(Prospect::ring);
        Ok(())
    }

    /// Until there may be work, or for so long. False after a signal.
    fn sleep(&self, guests: &[Guest], signals: &Blocked, mut longest: Nanos) -> Result<bool> {
        let access = &self.access;
        if !access.has_bell() && access.listen().is_ok_and(|is_new| is_new) {
            return Ok(true);
        }
        let next = guests.iter().filter_map(|guest| guest.claims.prospect().next_claim(true)).min();
        longest = next.map_or(longest, |time| longest.min(nanos(time.saturating_sub(access.local_now()))));
        let longest = if access.has_bell() || access.is_in_memory { longest } else { longest.min(POLL) };
        let wait = |fds: &[BorrowedFd]| signals.wait_for_signal(fds.iter().copied(), Some(longest));
        let is_signalled = access.with_descriptors(wait).map_err(reactor::Error::System)?;
        access.take_bell();
        if access.take_ring() && access.has_bell() {
            access.listen()?;
        }
        Ok(!is_signalled)
    }
}
