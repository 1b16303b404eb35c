//! Lets croner search in a time zone that we know only by its offsets.

use std::cmp::Ordering;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Timelike};
use croner::{CivilDate, CivilDateTime, CivilTime, CronDateTime, CronError, Resolution, Weekday};

const DAY: i64 = 86_400;

pub trait Zone {
    /// Seconds ahead of UTC at a Unix time, or `None` if that can't be found out.
    fn offset_at(&self, timestamp: i64) -> Option<i64>;
}

pub struct Utc;

impl Zone for Utc {
    fn offset_at(&self, _: i64) -> Option<i64> {
        Some(0)
    }
}

#[derive(Clone, Copy)]
pub struct Zoned<'a> {
    pub timestamp: i64,
    offset: i64,
    zone: &'a dyn Zone,
    /// The year in which the search began.
    origin: i32,
    /// How many years from there it may go.
    reach: u32,
}

impl<'a> Zoned<'a> {
    pub fn new(timestamp: i64, zone: &'a dyn Zone, reach: u32) -> Option<Self> {
        let origin = DateTime::from_timestamp(timestamp, 0)?.year();
        Some(Self { timestamp, offset: zone.offset_at(timestamp)?, zone, origin, reach })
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

    fn local(&self) -> NaiveDateTime {
        DateTime::from_timestamp(self.timestamp + self.offset, 0).expect("croner ends at the year 5000").naive_utc()
    }
}

impl CronDateTime for Zoned<'_> {
    fn to_civil(&self) -> CivilDateTime {
        let local = self.local();
        let time = CivilTime::from_parts_unchecked(local.hour(), local.minute(), local.second());
        CivilDateTime::new(CivilDate::from_parts_unchecked(local.year(), local.month(), local.day()), time)
    }

    fn civil_weekday(&self) -> Weekday {
        Weekday::Sunday.shift(self.local().weekday().num_days_from_sunday().cast_signed())
    }

    fn resolve_civil(&self, civil: CivilDateTime) -> Result<Resolution<Self>, CronError> {
        // Times that always fall in a daylight-saving gap would be tried for thousands of years.
        if civil.year().abs_diff(self.origin) > self.reach {
            return Err(CronError::TimeSearchLimitExceeded);
        }
        NaiveDate::from_ymd_opt(civil.year(), civil.month(), civil.day())
            .and_then(|date| date.and_hms_opt(civil.hour(), civil.minute(), civil.second()))
            .and_then(|local| self.instants(local.and_utc().timestamp()))
            .ok_or(CronError::InvalidTime)
    }

    fn checked_add_seconds(&self, seconds: i64) -> Option<Self> {
        self.at(self.timestamp.checked_add(seconds)?)
    }

    fn cmp_instant(&self, other: &Self) -> Ordering {
        self.timestamp.cmp(&other.timestamp)
    }
}
