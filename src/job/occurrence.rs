//! The scheduled time that a run is for.

use crate::reactor::date::{Instant, TimeZone};
use crate::zend::{Argument, Call, Class, Object, Result, Value};

#[derive(Clone)]
pub struct Occurrence {
    pub unix_micros: i64,
    /// Of PHP's own `DateTimeImmutable`, so it is in no cycle.
    pub date: Object,
}

impl Argument<'_> for Occurrence {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let Some(instant) = Instant::parse(value, call, index)? else { return Ok(None) };
        let date = immutable().call_static("createFromInterface", std::slice::from_ref(value))?;
        Ok(date.object().map(|date| Self { unix_micros: instant.unix_micros(), date: date.clone() }))
    }
}

/// A `DateTimeImmutable` in the script's zone.
pub fn date_at(unix_micros: i64) -> Result<Object> {
    TimeZone::of_script()?.exact_date(unix_micros)
}

/// PHP may read the script's zone from a file, for which runs could use up the descriptors later.
pub(super) fn load_zone() -> Result<()> {
    Object::new(immutable(), &[]).map(drop)
}

fn immutable() -> Class {
    Class::builtin("DateTimeImmutable")
}
