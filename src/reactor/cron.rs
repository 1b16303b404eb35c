//! A cron expression in a time zone. Times are Unix seconds.

use super::date::TimeZone;
pub use crate::timer::cron::Error;
use crate::timer::cron::Expression;
use crate::zend::Result;

pub struct Cron {
    pub text: String,
    pub zone: TimeZone,
    expression: Expression,
}

impl Cron {
    /// Also returns the next occurrence, which there must be.
    pub fn new(text: &str, zone: Option<TimeZone>, now: i64) -> Result<(Self, i64)> {
        let cron = Self {
            expression: Expression::parse(text)?,
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            zone: zone.map_or_else(TimeZone::of_script, Ok)?,
        };
        let next = cron.next(now)?.ok_or(Error::AlwaysSkipped)?;
        Ok((cron, next))
    }

    /// Strictly after.
    pub fn next(&self, after: i64) -> Result<Option<i64>> {
        self.zone.search(|zone| self.expression.next(after, zone))
    }

    pub fn previous(&self, at_or_before: i64) -> Result<Option<i64>> {
        self.zone.search(|zone| self.expression.previous(at_or_before, zone))
    }
}
