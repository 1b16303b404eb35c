//! One lane's turn in a round: what its executor may use, and the steps that all executors share.

use std::cell::Cell;
use std::sync::Arc;

use super::desk::{Desk, Underway};
use super::fault::Step;
use super::payload;
use super::run_object::{Shown, zone_of_series};
use super::shared::Shared;
use super::tenure::Tenure;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::reactor::Round;
use crate::reactor::date::TimeZone;
use crate::schedule::Batch;
use crate::store::{Attempt, SharedStore};
use crate::zend::{Result, Value};

pub struct Turn<'a> {
    pub shared: &'a Shared,
    pub desk: &'a Desk,
    pub round: &'a Round<'a>,
    /// `None` while it is failing for this task.
    pub store: Option<SharedStore>,
    /// How many handlers have been called in this process.
    pub ran: &'a Cell<usize>,
}

impl Turn<'_> {
    /// False also in a child that PHP code has forked, which must leave the worker alone.
    pub fn may_begin(&self) -> bool {
        self.round.goes_on() && !self.shared.scheduler.orders.is_stopping()
    }

    /// The next attempt of the claim that can run, if it is not too late. `now` is on the boot clock.
    pub fn begin(&self, tenure: &Arc<Tenure>, zone: &TimeZone, now: Nanos) -> Step<Option<Underway>> {
        let (desk, access) = (self.desk, &self.shared.access);
        while let Some((attempt, bytes)) = self.may_begin().then(|| tenure.begin(now)).flatten() {
            if desk.task.timetable().is_some() && !self.store_occurrence(tenure)? {
                break;
            }
            let payload = if attempt.id.given().is_some() { payload::unpack(&bytes) } else { Some(Default::default()) };
            let Some(payload) = payload else {
                desk.fail_damaged(access, tenure, attempt);
                continue;
            };
            // PHP may report only now that the payload has used up its memory. Handed back with no
            // attempt counted, the entry would end every worker that takes it.
            let shown = self.show(tenure, zone, &attempt, payload).inspect_err(|throw| {
                if throw.ends_script() { desk.lose_in_hand(access) } else { self.withdraw(tenure) }
            })?;
            return Ok(Some(Underway { tenure: tenure.clone(), attempt, shown, started_at: desk.claims.now(access) }));
        }
        Ok(None)
    }

    fn show(&self, tenure: &Tenure, zone: &TimeZone, attempt: &Attempt, payload: Value) -> Result<Shown> {
        let own_zone = zone_of_series(tenure, &self.shared.access.calendars)?;
        Shown::in_zone(own_zone.as_ref().unwrap_or(zone), &self.desk.task.name, attempt, tenure.token, payload)
    }

    /// So that an occurrence of a cron task starts once, even if its worker dies. False if it must not start.
    fn store_occurrence(&self, tenure: &Tenure) -> Step<bool> {
        if !self.desk.step(tenure, |batch| batch.must_settle_first()) {
            return Ok(true);
        }
        tenure.post(|_| ());
        let stored = self.store.as_ref().map_or(Ok(false), |store| tenure.settle(&**store));
        let may_start = stored == Ok(true) && tenure.is_fresh(Clock::Boot.now());
        if !may_start {
            self.withdraw(tenure);
        }
        Ok(stored.map(|_| may_start)?)
    }

    /// The attempt that has begun never ran. It goes back with the rest, and is not counted.
    pub fn withdraw(&self, tenure: &Tenure) {
        self.desk.step(tenure, Batch::withdraw);
    }

    /// Tells the store what has happened.
    pub fn settle(&self) -> Step {
        if let Some(store) = self.store.as_ref().filter(|_| self.shared.access.is_ours()) {
            self.desk.seal(&self.shared.access, &**store)?;
            self.desk.claims.settle(&**store)?;
        }
        Ok(())
    }

    pub fn deliver_reports(&self) -> Result<()> {
        while let Some(report) = self.round.goes_on().then(|| self.desk.next_report()).flatten() {
            // In a test on the frozen clock, a failure is what was asked for.
            let delivered = report.deliver(&self.desk.task, &self.shared.scheduler, !self.shared.access.is_frozen());
            delivered.or_else(|throw| self.round.report(throw, 0))?;
        }
        Ok(())
    }
}
