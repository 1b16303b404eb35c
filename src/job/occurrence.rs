//! The scheduled time that a run is for.

use crate::reactor::date::Instant;
use crate::zend::{Argument, Call, Class, Function, Object, Result, Value};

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
    date_in(unix_micros, script_zone()?)
}

/// As a `DateTimeZone`.
pub fn script_zone() -> Result<Value> {
    Function::named("date_timezone_get")?.call(&[Object::new(immutable(), &[])?.into()])
}

pub fn date_in(unix_micros: i64, zone: Value) -> Result<Object> {
    let text = format!("{} {:06}", unix_micros.div_euclid(1_000_000), unix_micros.rem_euclid(1_000_000));
    let utc = immutable().call_static("createFromFormat", &["U u".into(), text.as_str().into()])?;
    let date = utc.object().expect("a date in its own format").call("setTimezone", &[zone])?;
    Ok(date.object().expect("PHP's date methods give objects").clone())
}

/// PHP may read the script's zone from a file, for which runs could use up the descriptors later.
pub(super) fn load_zone() -> Result<()> {
    Object::new(immutable(), &[]).map(drop)
}

fn immutable() -> Class {
    Class::builtin("DateTimeImmutable")
}
