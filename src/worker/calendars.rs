//! Schedules as a store keeps them, over PHP's time zones. Each is a zone's name, a space, and a cron
//! expression or an interval.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::reactor::cron::Cron;
use crate::reactor::date::TimeZone;
use crate::schedule::{AnyCalendar, Calendar, Calendars, Counter, Interval, Trouble};
use crate::store::Micros;
use crate::zend::{Class, Result, Throw};

/// A million entries may each have a schedule of their own, so only so many are kept.
const MOST_KEPT: usize = 2000;

/// It holds only objects of PHP's own date classes, so it is in no cycle.
#[derive(Default)]
pub struct PhpCalendars {
    zones: RefCell<HashMap<String, TimeZone>>,
    crons: RefCell<HashMap<String, Rc<Cron>>>,
}

pub fn cron_schedule(cron: &Cron) -> Result<String> {
    Ok(format!("{} {}", zone_name(&cron.zone)?, cron.text))
}

pub fn zone_name(zone: &TimeZone) -> Result<String> {
    Ok(String::from_utf8_lossy(zone.name()?.bytes().unwrap_or_default()).into())
}

impl PhpCalendars {
    /// The zone of a schedule, unless this PHP does not know it.
    pub fn zone(&self, schedule: &str) -> Result<Option<TimeZone>> {
        let name = schedule.split(' ').next().unwrap_or_default();
        kept(&self.zones, name, || TimeZone::named(name))
    }
}

fn kept<T: Clone>(
    kept: &RefCell<HashMap<String, T>>,
    key: &str,
    make: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<T>> {
    if let Some(known) = kept.borrow().get(key) {
        return Ok(Some(known.clone()));
    }
    let Some(made) = make()? else { return Ok(None) };
    // Nothing is released while the map is borrowed.
    let is_full = kept.borrow().len() >= MOST_KEPT;
    drop(is_full.then(|| kept.take()));
    let replaced = kept.borrow_mut().insert(key.into(), made.clone());
    drop(replaced);
    Ok(Some(made))
}

impl Calendars for PhpCalendars {
    type Error = Throw;

    fn open(&self, schedule: &str) -> Result<Option<AnyCalendar<Throw>>> {
        let (Some((_, text)), Some(zone)) = (schedule.split_once(' '), self.zone(schedule)?) else { return Ok(None) };
        if let Some(interval) = Interval::parse(text) {
            return Ok(Some(Rc::new(ZonedInterval { interval, zone })));
        }
        let parse = || match Cron::parse(text, Some(zone), crate::reactor::this_second()) {
            Ok((cron, _)) => Ok(Some(Rc::new(cron))),
            Err(throw) => throw.catch().map(|_| None),
        };
        Ok(kept(&self.crons, schedule, parse)?.map(|cron| cron as AnyCalendar<Throw>))
    }
}

impl Calendar for Cron {
    type Error = Throw;

    fn next(&self, after: Micros) -> Result<Option<Micros>> {
        Ok(Cron::next(self, after.whole_seconds())?.map(Micros::from_seconds))
    }

    fn previous(&self, at_or_before: Micros) -> Result<Option<Micros>> {
        Ok(Cron::previous(self, at_or_before.whole_seconds())?.map(Micros::from_seconds))
    }

    fn count(&self, after: Micros, until: Micros) -> Result<i64> {
        let offset_at = |time| Ok(self.zone.search(|zone| zone.offset_at(time))?.unwrap_or(0));
        Counter::new(&|after| Cron::next(self, after), &offset_at).count(after.whole_seconds(), until.whole_seconds())
    }
}

struct ZonedInterval {
    interval: Interval,
    zone: TimeZone,
}

impl Calendar for ZonedInterval {
    type Error = Throw;

    fn next(&self, after: Micros) -> Result<Option<Micros>> {
        self.zone.search(|zone| self.interval.next(after, zone))
    }

    fn previous(&self, at_or_before: Micros) -> Result<Option<Micros>> {
        self.zone.search(|zone| self.interval.previous(at_or_before, zone))
    }

    fn count(&self, after: Micros, until: Micros) -> Result<i64> {
        let count = |time| Ok::<_, Throw>(self.zone.search(|zone| self.interval.count_until(time, zone))?.unwrap_or(0));
        Ok(count(until)?.saturating_sub(count(after)?).cast_signed())
    }
}

impl From<Trouble<Throw>> for Throw {
    fn from(trouble: Trouble<Throw>) -> Self {
        match trouble {
            Trouble::Calendar(throw) => throw,
            Trouble::Store(error) => error.into(),
            Trouble::Unreadable(schedule) => {
                Self::new(Class::value_error(), format!("This PHP can't read the schedule \"{schedule}\""))
            }
        }
    }
}
