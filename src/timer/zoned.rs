//! Lets croner search in a time zone that we know only by its offsets.

use std::cmp::Ordering;

use croner::time::{day_of_year, days_in_month, days_in_year};
use croner::{CivilDate, CivilDateTime, CivilTime, CronDateTime, CronError, Resolution, Weekday};

const DAY: i64 = 86_400;

pub trait Zone {
    /// Seconds ahead of UTC at a Unix time, or `None` if that can't be found out.
    fn offset_at(&self, timestamp: i64) -> Option<i64>;
}

#[derive(Clone, Copy)]
pub struct Zoned<'a> {
    pub timestamp: i64,
    offset: i64,
    zone: &'a dyn Zone,
    /// The year in which the search began.
    origin: i32,
}

/// No date that exists is further from its next occurrence: 29 February on a given weekday.
const SEARCH_YEARS: u32 = 41;

impl<'a> Zoned<'a> {
    pub fn new(timestamp: i64, zone: &'a dyn Zone) -> Option<Self> {
        let origin = date_from_days(timestamp.div_euclid(DAY)).year();
        Some(Self { timestamp, offset: zone.offset_at(timestamp)?, zone, origin })
    }

    fn at(&self, timestamp: i64) -> Option<Self> {
        Some(Self { timestamp, offset: self.zone.offset_at(timestamp)?, ..*self })
    }

    /// The instants, earlier first, at which the zone's clocks show `local`. It can only be under
    /// the offset of the day before, or of the day after.
    fn instants(&self, local: i64) -> Option<Resolution<Self>> {
        let (before, after) = (self.zone.offset_at(local - DAY)?, self.zone.offset_at(local + DAY)?);
        let (first, second) = (self.at(local - before)?, self.at(local - after)?);
        Some(match (first.offset == before, second.offset == after) {
            (true, true) if before != after => Resolution::Ambiguous(first, second),
            (true, _) => Resolution::Single(first),
            (_, true) => Resolution::Single(second),
            (false, false) => Resolution::Gap,
        })
    }

    fn local(&self) -> i64 {
        self.timestamp + self.offset
    }
}

impl CronDateTime for Zoned<'_> {
    fn to_civil(&self) -> CivilDateTime {
        let second = self.local().rem_euclid(DAY) as u32;
        let time = CivilTime::from_parts_unchecked(second / 3600, second / 60 % 60, second % 60);
        CivilDateTime::new(date_from_days(self.local().div_euclid(DAY)), time)
    }

    fn civil_weekday(&self) -> Weekday {
        Weekday::Thursday.shift((self.local().div_euclid(DAY) % 7) as i32)
    }

    fn resolve_civil(&self, civil: CivilDateTime) -> Result<Resolution<Self>, CronError> {
        // Times that always fall in a daylight-saving gap would be tried for thousands of years.
        if civil.year().abs_diff(self.origin) > SEARCH_YEARS {
            return Err(CronError::TimeSearchLimitExceeded);
        }
        let day = days_before(civil.year()) + i64::from(day_of_year(civil.year(), civil.month(), civil.day())) - 1;
        let second = i64::from(civil.hour() * 3600 + civil.minute() * 60 + civil.second());
        self.instants(day * DAY + second).ok_or(CronError::InvalidTime)
    }

    fn checked_add_seconds(&self, seconds: i64) -> Option<Self> {
        self.at(self.timestamp.checked_add(seconds)?)
    }

    fn cmp_instant(&self, other: &Self) -> Ordering {
        self.timestamp.cmp(&other.timestamp)
    }
}

/// Days from 1970 to the start of the year.
fn days_before(year: i32) -> i64 {
    let since_year_one = |year: i64| year * 365 + year / 4 - year / 100 + year / 400;
    since_year_one(i64::from(year) - 1) - since_year_one(1969)
}

fn date_from_days(days: i64) -> CivilDate {
    // The estimate is never too late, and at most a few years early.
    let mut year = 1970 + days.div_euclid(if days < 0 { 365 } else { 366 }) as i32;
    let mut day = (days - days_before(year)) as u32;
    while day >= days_in_year(year) {
        day -= days_in_year(year);
        year += 1;
    }
    let mut month = 1;
    while day >= days_in_month(year, month) {
        day -= days_in_month(year, month);
        month += 1;
    }
    CivilDate::from_parts_unchecked(year, month, day + 1)
}
