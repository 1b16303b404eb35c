//! The occurrences `from + k × every`, where months and days count on a zone's calendar.

use std::fmt;

use chrono::{DateTime, Days, Months};

use crate::store::Micros;
use crate::store::time::SECOND;
use crate::timer::Zone;

const DAY: i64 = 86_400;

/// A twelfth of the Gregorian year, in seconds.
const MEAN_MONTH: i64 = 2_629_746;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Every {
    months: u32,
    days: u32,
    /// Elapsed time, whatever the clocks do meanwhile.
    time: Micros,
}

impl Every {
    /// `None` unless it is from a second to 100 years long.
    pub fn new(months: i64, days: i64, time: Micros) -> Option<Self> {
        let every = Self { months: months.try_into().ok()?, days: days.try_into().ok()?, time };
        let lengths = SECOND..=Micros::from_seconds(36_525 * DAY);
        (time >= Micros::ZERO && lengths.contains(&every.rough_length())).then_some(every)
    }

    fn rough_length(self) -> Micros {
        let seconds = i64::from(self.months) * MEAN_MONTH + i64::from(self.days) * DAY;
        Micros::from_seconds(seconds).saturating_add(self.time)
    }
}

/// As ISO 8601 writes a duration: "P1Y2M", "PT1H30M".
impl fmt::Display for Every {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parts = |parts: [(f64, char); 3]| -> String {
            parts.iter().filter(|(count, _)| *count > 0.0).map(|(count, unit)| format!("{count}{unit}")).collect()
        };
        let minutes = self.time.whole_seconds() / 60;
        let seconds = (self.time.0 % (60 * SECOND.0)) as f64 / SECOND.0 as f64;
        let date = parts([((self.months / 12).into(), 'Y'), ((self.months % 12).into(), 'M'), (self.days.into(), 'D')]);
        let time = parts([((minutes / 60) as f64, 'H'), ((minutes % 60) as f64, 'M'), (seconds, 'S')]);
        write!(formatter, "P{date}{}{time}", if time.is_empty() { "" } else { "T" })
    }
}

/// Each method gives `None` too if the zone does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub every: Every,
    pub from: Micros,
}

impl Interval {
    /// What follows the zone in a schedule.
    pub fn text(self) -> String {
        let Every { months, days, time } = self.every;
        format!("every {months} {days} {} {}", time.0, self.from.0)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<i64>> = text.strip_prefix("every ")?.split(' ').map(|word| word.parse().ok()).collect();
        let [months, days, time, from] = numbers?[..] else { return None };
        Some(Self { every: Every::new(months, days, Micros(time))?, from: Micros(from) })
    }

    pub fn next(self, after: Micros, zone: &dyn Zone) -> Option<Micros> {
        self.nth(self.count_until(after, zone)?, zone)
    }

    pub fn previous(self, at_or_before: Micros, zone: &dyn Zone) -> Option<Micros> {
        self.nth(self.count_until(at_or_before, zone)?.checked_sub(1)?, zone)
    }

    /// How many occurrences there are up to and with that time.
    pub fn count_until(self, time: Micros, zone: &dyn Zone) -> Option<u64> {
        let mut count = u64::try_from(time.saturating_sub(self.from).0 / self.every.rough_length().0).unwrap_or(0);
        while count > 0 && self.nth(count - 1, zone)? > time {
            count -= 1;
        }
        while self.nth(count, zone)? <= time {
            count += 1;
        }
        Some(count)
    }

    /// Always from the start, so that a short month does not move the days of those after it.
    fn nth(self, index: u64, zone: &dyn Zone) -> Option<Micros> {
        let Every { months, days, time } = self.every;
        let elapsed = Micros(time.0.checked_mul(index.try_into().ok()?)?);
        if index == 0 || (months, days) == (0, 0) {
            return Some(self.from.saturating_add(elapsed));
        }
        let start = self.from.whole_seconds();
        let local = DateTime::from_timestamp(start + zone.offset_at(start)?, 0)?
            .checked_add_months(Months::new(months.checked_mul(index.try_into().ok()?)?))?
            .checked_add_days(Days::new(u64::from(days) * index))?;
        Some(
            self.from
                .saturating_add(Micros::from_seconds(instant(local.timestamp(), zone)? - start))
                .saturating_add(elapsed),
        )
    }
}

/// As in PHP: a time that the clocks show twice is the first, and one that they skip comes as much
/// later as they jump.
fn instant(local: i64, zone: &dyn Zone) -> Option<i64> {
    let (before, after) = (zone.offset_at(local - DAY)?, zone.offset_at(local + DAY)?);
    let is_shown = |offset| Some(zone.offset_at(local - offset)? == offset);
    Some(local - if before == after || is_shown(before)? || !is_shown(after)? { before } else { after })
}
