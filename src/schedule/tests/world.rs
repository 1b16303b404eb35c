//! Calendars that need no PHP, and a worker that does one step at a time.

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use chrono::{DateTime, Datelike, NaiveDate};

use crate::schedule::batch::Batch;
use crate::schedule::*;
use crate::store::tests::rig::{LEASE, Rig};
use crate::store::*;
use crate::timer::cron::Expression;
use crate::timer::{Utc, Zone};

type Sure<T> = std::result::Result<T, Infallible>;

pub const MINUTE: Micros = Micros::from_seconds(60);
pub const HOUR: Micros = Micros::from_seconds(3600);
pub const DAY: Micros = Micros::from_seconds(86_400);

/// An hour ahead of UTC, and two from the last Sunday of March to that of October.
pub struct Europe;

impl Zone for Europe {
    fn offset_at(&self, timestamp: i64) -> Option<i64> {
        let year = DateTime::from_timestamp(timestamp, 0)?.year();
        let change = |month| {
            let last = NaiveDate::from_ymd_opt(year, month, 31).unwrap();
            last.and_hms_opt(1, 0, 0).unwrap().and_utc().timestamp()
                - 86_400 * i64::from(last.weekday().num_days_from_sunday())
        };
        Some(if (change(3)..change(10)).contains(&timestamp) { 7200 } else { 3600 })
    }
}

pub struct Plain;

struct Zoned<T>(T, &'static dyn Zone);

impl Calendars for Plain {
    type Error = Infallible;

    fn open(&self, schedule: &str) -> Sure<Option<AnyCalendar<Infallible>>> {
        let (zone, text): (&dyn Zone, _) = match schedule.split_once(' ') {
            Some(("UTC", text)) => (&Utc, text),
            Some(("Europe", text)) => (&Europe, text),
            _ => return Ok(None),
        };
        Ok(Some(match Interval::parse(text) {
            Some(interval) => Rc::new(Zoned(interval, zone)),
            None => Rc::new(Zoned(Expression::parse(text).unwrap(), zone)),
        }))
    }
}

impl Calendar for Zoned<Interval> {
    type Error = Infallible;

    fn next(&self, after: Micros) -> Sure<Option<Micros>> {
        Ok(self.0.next(after, self.1))
    }

    fn previous(&self, at_or_before: Micros) -> Sure<Option<Micros>> {
        Ok(self.0.previous(at_or_before, self.1))
    }

    fn count(&self, after: Micros, until: Micros) -> Sure<i64> {
        Ok((self.0.count_until(until, self.1).unwrap() - self.0.count_until(after, self.1).unwrap()) as i64)
    }
}

impl Calendar for Zoned<Expression> {
    type Error = Infallible;

    fn next(&self, after: Micros) -> Sure<Option<Micros>> {
        Ok(self.0.next(after.whole_seconds(), self.1).map(Micros::from_seconds))
    }

    fn previous(&self, at_or_before: Micros) -> Sure<Option<Micros>> {
        Ok(self.0.previous(at_or_before.whole_seconds(), self.1).map(Micros::from_seconds))
    }

    fn count(&self, after: Micros, until: Micros) -> Sure<i64> {
        Counter::new(&|after| Ok(self.0.next(after, self.1)), &|time| Ok(self.1.offset_at(time).unwrap()))
            .count(after.whole_seconds(), until.whole_seconds())
    }
}

pub fn policy(catch_up: CatchUp, retry_delays: &[Micros]) -> Policy {
    Policy { retry_delays: retry_delays.into(), catch_up, records_success: true, ..Policy::default() }
}

pub fn id() -> Id {
    Id::new("7").unwrap()
}

pub fn with_editor<T>(rig: &Rig, edit: impl FnOnce(Editor<Plain>) -> Ruled<T, Plain>) -> T {
    edit(Editor { store: &*rig.store, task: &rig.task, id: &id(), calendars: &Plain }).unwrap()
}

pub fn repeat(rig: &Rig, every: Every, from: Option<Micros>, catch_up: CatchUp, payload: &str) {
    let wanted = Repetition { every: every.to_string(), from, catch_up, payload: payload.into() };
    let schedule = |from| format!("Europe {}", Interval { every, from }.text());
    assert!(with_editor(rig, |editor| editor.repeat(&wanted, &schedule)));
}

pub struct Worker<'a> {
    rig: &'a Rig,
    name: String,
    pub presence: Presence,
    pub policy: Arc<Policy>,
    is_cron: bool,
}

impl<'a> Worker<'a> {
    pub fn start(rig: &'a Rig, schedule: Option<&str>, policy: Policy) -> Self {
        let role = schedule.map_or(Role::Ordinary, |schedule| Role::Cron(schedule.into()));
        let (presence, name) = (Presence::new(rig.task.clone(), role, LEASE), rig.new_lease());
        let worker = Self { rig, name, presence, policy: Arc::new(policy), is_cron: schedule.is_some() };
        worker.define();
        assert_eq!(worker.check_in(), None);
        worker
    }

    fn define(&self) -> Defined {
        let Ok(mut results) = define(&*self.rig.store, &[(&self.presence, &self.policy)], &Plain);
        results.remove(0).unwrap()
    }

    /// `None` unless it had to define the task again.
    pub fn check_in(&self) -> Option<Defined> {
        let state = self.rig.store.check_in(&self.name, LEASE, &[self.presence.attendance()]).remove(0).unwrap();
        self.presence.observe(&state).then(|| self.define())
    }

    pub fn leave(self) {
        self.rig.store.check_in(&self.name, Micros::ZERO, &[self.presence.attendance()]).remove(0).unwrap();
    }

    /// With the name of its lease.
    pub fn claim(&self) -> Option<(Batch, String)> {
        let claim = self.rig.claim(&self.rig.new_lease(), 1, self.is_cron).claim?;
        let (lease, mut batch) = (claim.lease.clone(), Batch::new(claim, self.policy.clone()));
        batch.plan(&Plain).unwrap();
        Some((batch, lease))
    }

    pub fn settle(&self, batch: &mut Batch) {
        assert!(batch.take_settlement().is_none_or(|settlement| self.rig.settle(&settlement)));
    }

    pub fn begin(&self) -> Option<(Batch, Attempt)> {
        let (mut batch, _) = self.claim()?;
        let begun = batch.begin();
        self.settle(&mut batch);
        Some((batch, begun?.0))
    }

    pub fn end(&self, mut batch: Batch, status: Status) {
        let reason = status.is_failure().then(|| "It broke".into());
        batch.end(Ending { reason, ..self.rig.ending(status) }, Retry::ByPolicy, self.rig.now());
        self.settle(&mut batch);
    }

    /// Runs all that is due, and gives the times that it ran for.
    pub fn work(&self, status: Status) -> Vec<Micros> {
        let run = |(batch, attempt): (Batch, Attempt)| {
            self.end(batch, status);
            attempt.due
        };
        std::iter::from_fn(|| self.begin().map(run)).collect()
    }
}
