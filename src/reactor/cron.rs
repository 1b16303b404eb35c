//! A cron expression in a time zone. Times are Unix seconds.

use super::date::TimeZone;
pub use crate::timer::cron::Error;
use crate::timer::cron::{Expression, split_zone};
use crate::zend::Result;

pub struct Cron {
    pub text: String,
    pub zone: TimeZone,
    expression: Expression,
}

impl Cron {
    /// Also returns the next occurrence, which there must be.
    pub fn new(text: &str, zone: Option<TimeZone>, now: i64) -> Result<(Self, i64)> {
        let (cron, next) = Self::parse(text, zone, now)?;
        Ok((cron, next.ok_or(Error::Over)?))
    }

    /// As [`new`](Self::new), but the years of its year field may be over.
    pub fn parse(text: &str, zone: Option<TimeZone>, now: i64) -> Result<(Self, Option<i64>)> {
        let (in_front, fields) = split_zone(text);
        let cron = Self {
            expression: Expression::parse(fields)?,
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            zone: choose_zone(in_front, zone)?,
        };
        match cron.next(now)? {
            None if !cron.expression.ends => Err(Error::AlwaysSkipped.into()),
            next => Ok((cron, next)),
        }
    }

    /// Whether its times are only an example, since a store's seed decides its `~` ranges.
    pub fn has_ranges(&self) -> bool {
        self.text.contains('~')
    }

    /// Strictly after.
    pub fn next(&self, after: i64) -> Result<Option<i64>> {
        self.zone.search(|zone| self.expression.next(after, zone))
    }

    pub fn previous(&self, at_or_before: i64) -> Result<Option<i64>> {
        self.zone.search(|zone| self.expression.previous(at_or_before, zone))
    }
}

fn choose_zone(in_front: Option<&str>, given: Option<TimeZone>) -> Result<TimeZone> {
    let Some(name) = in_front else { return given.map_or_else(TimeZone::of_script, Ok) };
    let zone = TimeZone::named(name)?.ok_or_else(|| Error::UnknownZone(name.into()))?;
    let lower_case = |zone: &TimeZone| zone.name().map(|name| name.bytes().map(<[u8]>::to_ascii_lowercase));
    match given {
        Some(given) if lower_case(&given)? != lower_case(&zone)? => Err(Error::TwoZones(name.into()).into()),
        _ => Ok(zone),
    }
}
