//! The executor for `reserve()`: the script has the attempt for as long as it likes, and says how it ended.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::access::StoreAccess;
use super::claims::Claims;
use super::ending::ending;
use super::payload::{self, DAMAGED};
use super::run_object::{Shown, zone_of_series};
use super::sealing;
use super::tenure::Tenure;
use super::witness::Witness;
use crate::job::{Outcome, Status};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::reactor::date::TimeZone;
use crate::schedule::{Batch, Retry};
use crate::store::time::nanos;
use crate::store::{self, Attempt, Ending, Micros};
use crate::zend::{Object, Result};

const DROPPED: &str = "The reservation was dropped before it was completed, released or failed";

/// The history keeps so much of its end.
const LONGEST_OUTPUT: usize = 64 << 10;

/// How the script ends an attempt.
pub enum Disposal {
    /// With any output, the history has the run.
    Complete {
        output: Vec<u8>,
    },
    Release {
        delay: Micros,
        reason: Option<String>,
        payload: Option<Vec<u8>>,
    },
    Fail {
        reason: String,
        keeps: bool,
    },
}

impl Disposal {
    fn retry(&self) -> Retry {
        match *self {
            Self::Complete { .. } => Retry::ByPolicy,
            Self::Release { delay, .. } => Retry::After(delay),
            Self::Fail { .. } => Retry::Never,
        }
    }
}

/// It holds no PHP value that could be in a cycle, and may be dropped while PHP frees objects.
pub struct Reservation {
    access: Rc<StoreAccess>,
    claims: Rc<Claims>,
    /// Until the store has been told how it ended.
    tenure: RefCell<Option<Arc<Tenure>>>,
    attempt: Attempt,
    /// On the store's clock.
    started_at: Micros,
    has_ended: Cell<bool>,
    witness: Witness,
}

impl Reservation {
    /// Also gives the `Run`. `None` if the claim has nothing that can run, and is settled.
    pub(super) fn begin(
        access: &Rc<StoreAccess>,
        claims: &Rc<Claims>,
        tenure: Arc<Tenure>,
    ) -> Result<Option<(Self, Object)>> {
        let (now, begun) = (claims.now(access), tenure.begin(Clock::Boot.now()));
        let Some((attempt, bytes)) = begun else {
            tenure.hand_back();
            return Ok(settle(access, claims, &tenure).map(|_| None)?);
        };
        let Some(payload) = payload::unpack(&bytes) else {
            tenure.post(|batch| batch.end(ending(&Outcome::failed(DAMAGED), &access.host, now), Retry::Never, now));
            return Ok(settle(access, claims, &tenure).map(|_| None)?);
        };
        let (witness, token) = (Witness::default(), tenure.token);
        if access.store.can_complete() {
            witness.watch(&tenure.task, token, &attempt.id);
        }
        // From here on, an error drops the reservation, which gives the entry back.
        let own = Self {
            access: access.clone(),
            claims: claims.clone(),
            tenure: Some(tenure.clone()).into(),
            attempt,
            started_at: now,
            has_ended: false.into(),
            witness,
        };
        let zone = zone_of_series(&tenure, &access.calendars)?.map_or_else(TimeZone::of_script, Ok)?;
        let shown = Shown::in_zone(&zone, &claims.task, &own.attempt, token, payload)?;
        Ok(Some((own, shown.run)))
    }

    pub fn is_held(&self) -> bool {
        !self.has_ended.get() && self.tenure().is_some_and(|tenure| tenure.lease.is_valid())
    }

    /// False if the lease is lost or it has ended. After an error it goes on trying, and may be called again.
    pub fn end(&self, disposal: Disposal) -> store::Result<bool> {
        let (access, Some(tenure)) = (&self.access, self.tenure()) else { return Ok(false) };
        let mut outcome = match &disposal {
            Disposal::Complete { output } => {
                let end = &output[output.len().saturating_sub(LONGEST_OUTPUT)..];
                Outcome { output: Some(end.into()), ..Outcome::new(Status::Completed, "") }
            }
            Disposal::Release { reason, .. } => Outcome::failed(reason.as_deref().unwrap_or_default()),
            Disposal::Fail { reason, .. } => Outcome::failed(reason),
        };
        let wished = outcome.status;
        if !self.has_ended.get() {
            let now = self.claims.now(access);
            outcome.duration =
                if access.is_frozen() { Nanos::ZERO } else { nanos(now - self.started_at).max(Nanos::ZERO) };
            if self.witness.has_seen() && !sealing::seal(&*access.store, &tenure, &self.attempt.id, &mut outcome)? {
                // The transaction may be this process's own, so there is no waiting for it.
                self.let_go();
                let note = sealing::last_note(&self.attempt, self.started_at, outcome, disposal.retry());
                let left = sealing::leave_to_lapse(&*access.store, &tenure, note);
                tenure.let_lapse();
                return left.map(|()| true);
            }
            self.has_ended.set(true);
            tenure.post(|batch| conclude(batch, disposal, ending(&outcome, &access.host, self.started_at), now));
        }
        let is_recorded = settle(access, &self.claims, &tenure)?;
        self.let_go();
        Ok(is_recorded && (outcome.status == Status::Completed || wished != Status::Completed))
    }

    /// `None` in a forked child too.
    fn tenure(&self) -> Option<Arc<Tenure>> {
        self.tenure.borrow().clone().filter(|_| self.access.is_ours())
    }

    fn let_go(&self) {
        self.has_ended.set(true);
        self.tenure.take();
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let Some(tenure) = self.tenure() else { return };
        let dropped = Disposal::Release { delay: Micros::ZERO, reason: Some(DROPPED.into()), payload: None };
        if !self.has_ended.get() && self.end(dropped).is_err() && !self.has_ended.get() {
            tenure.let_lapse();
        }
        self.let_go();
    }
}

/// The ending holds over the script's wish, where `complete()` has made them differ.
fn conclude(batch: &mut Batch, disposal: Disposal, ending: Ending, now: Micros) {
    match disposal {
        Disposal::Release { delay, reason, payload } if ending.status.is_failure() => {
            batch.release(reason.map(|_| ending), payload, delay, now)
        }
        Disposal::Fail { keeps: false, .. } => batch.discard(ending, now),
        _ => _ = batch.end(ending, disposal.retry(), now),
    }
}

/// False if the lease is gone. What the store fails to take is left to the steward.
fn settle(access: &StoreAccess, claims: &Claims, tenure: &Arc<Tenure>) -> store::Result<bool> {
    let was_lost = tenure.lease.is_lost();
    let is_held = tenure.settle(&*access.store).inspect_err(|_| access.settle_soon(tenure))?;
    claims.drop_settled();
    Ok(is_held && !was_lost)
}
