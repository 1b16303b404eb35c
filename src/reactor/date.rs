//! PHP's dates and time zones. Zone data comes from PHP, whose copy may differ from the system's.

use std::cell::Cell;

use crate::timer::{Nanos, Zone};
use crate::zend::{Argument, Array, Call, Class, Function, Object, Result, Throw, Value};

/// The zones with daylight saving whose names are abbreviations too. Debian 13 installs only what they link to.
const LINKS: [(&str, &str); 4] =
    [("CET", "Europe/Brussels"), ("MET", "Europe/Brussels"), ("EET", "Europe/Athens"), ("WET", "Europe/Lisbon")];

/// The instant of a `DateTimeInterface`.
#[derive(Clone, Copy)]
pub struct Instant {
    pub seconds: i64,
    pub micros: i64,
}

impl Instant {
    /// A float holds no more than microseconds of a Unix time.
    pub fn at(timestamp: f64) -> Self {
        Self { seconds: timestamp.floor() as i64, micros: ((timestamp - timestamp.floor()) * 1e6).round() as i64 }
    }

    /// Saturates outside the years 1678 to 2262.
    pub fn nanos(self) -> Nanos {
        Nanos::from_seconds(self.seconds).saturating_add(Nanos(self.micros * 1000))
    }

    pub fn unix_micros(self) -> i64 {
        self.seconds.saturating_mul(1_000_000).saturating_add(self.micros)
    }
}

impl Argument<'_> for Instant {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        if value.instance_of("DateTimeInterface").is_none() {
            return Ok(None);
        }
        // The function, because a subclass may override the method.
        let text = Function::named("date_format")?.call(&[value.clone(), "U u".into()])?;
        let text = String::from_utf8_lossy(text.bytes().unwrap_or_default());
        let (seconds, micros) = text.split_once(' ').unwrap_or_default();
        Ok(seconds.parse().ok().zip(micros.parse().ok()).map(|(seconds, micros)| Self { seconds, micros }))
    }
}

fn call_for_object(object: &Object, method: &str, arguments: &[Value]) -> Result<Object> {
    Ok(object.call(method, arguments)?.object().expect("PHP's date methods give objects").clone())
}

/// Holds only objects of PHP's own date classes, so it is in no cycle.
#[derive(Clone)]
pub struct TimeZone {
    zone: Object,
    /// A `DateTimeImmutable` in UTC, where setting a timestamp is never ambiguous.
    epoch: Object,
}

impl TimeZone {
    fn new(zone: Value) -> Result<Self> {
        let epoch = Object::new(Class::builtin("DateTimeImmutable"), &["@0".into()])?;
        let zone = call_for_object(&call_for_object(&epoch, "setTimezone", &[zone])?, "getTimezone", &[])?;
        Ok(Self { zone, epoch })
    }

    /// `None` if PHP knows no such zone.
    pub fn named(name: &str) -> Result<Option<Self>> {
        let zone = match Object::new(Class::builtin("DateTimeZone"), &[name.into()]) {
            Ok(zone) => Self::new(zone.into())?,
            Err(throw) => return throw.catch().map(|_| None),
        };
        if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Ok(Some(zone));
        }
        // To `DateTimeZone`, "CET" is an abbreviation: a fixed offset without daylight saving. Only
        // a restored date looks a name up in the database, as `date_default_timezone_set()` does.
        let (date, by_name) = ("2000-01-01 00:00:00".into(), 3_i64.into());
        let state = Array::map([("date", date), ("timezone_type", by_name), ("timezone", name.into())]);
        match Class::builtin("DateTimeImmutable").call_static("__set_state", &[state.into()]) {
            Ok(date) => Self::new(Function::named("date_timezone_get")?.call(&[date])?).map(Some),
            Err(throw) => {
                throw.catch()?;
                let link = LINKS.iter().find(|(short, _)| short.eq_ignore_ascii_case(name));
                link.map_or(Ok(Some(zone)), |(_, target)| Self::named(target))
            }
        }
    }

    /// Of all the places that PHP knows.
    pub fn names() -> Result<Vec<String>> {
        let list = Class::builtin("DateTimeZone").call_static("listIdentifiers", &[])?;
        let names = list.array().into_iter().flat_map(Array::values);
        Ok(names.map(|name| String::from_utf8_lossy(name.bytes().unwrap_or_default()).into()).collect())
    }

    pub fn of_script() -> Result<Self> {
        let now = Object::new(Class::builtin("DateTimeImmutable"), &[])?;
        Self::new(now.call("getTimezone", &[])?)
    }

    pub fn name(&self) -> Result<Value> {
        let name = self.zone.call("getName", &[])?;
        // PHP 8.1.13 leaves the seconds out of an offset's name, and a stored schedule has only the name.
        let Some(short @ [b'+' | b'-', _, _, b':', _, _]) = name.bytes() else { return Ok(name) };
        Ok(match self.offset_at(0)?.abs() % 60 {
            0 => name,
            seconds => format!("{}:{seconds:02}", String::from_utf8_lossy(short)).as_str().into(),
        })
    }

    /// A `DateTimeImmutable` in this zone.
    pub fn date(&self, timestamp: i64) -> Result<Object> {
        call_for_object(&self.utc(timestamp)?, "setTimezone", &[self.zone.clone().into()])
    }

    /// As [`Self::date`], to the microsecond.
    pub fn exact_date(&self, unix_micros: i64) -> Result<Object> {
        let (seconds, micros) = (unix_micros.div_euclid(1_000_000), unix_micros.rem_euclid(1_000_000));
        if micros == 0 {
            return self.date(seconds);
        }
        let arguments = ["U u".into(), format!("{seconds} {micros:06}").as_str().into()];
        let utc = Class::builtin("DateTimeImmutable").call_static("createFromFormat", &arguments)?;
        call_for_object(utc.object().expect("a date in its own format"), "setTimezone", &[self.zone.clone().into()])
    }

    /// Lets `search` ask for offsets. Asking is a call into PHP, where a signal handler may throw.
    pub fn search<T>(&self, search: impl FnOnce(&dyn Zone) -> T) -> Result<T> {
        let offsets = Offsets { zone: self, failure: Cell::new(None) };
        let found = search(&offsets);
        offsets.failure.take().map_or(Ok(found), Err)
    }

    fn utc(&self, timestamp: i64) -> Result<Object> {
        call_for_object(&self.epoch, "setTimestamp", &[timestamp.into()])
    }

    fn offset_at(&self, timestamp: i64) -> Result<i64> {
        Ok(self.zone.call("getOffset", &[self.utc(timestamp)?.into()])?.int().unwrap_or(0))
    }
}

impl Argument<'_> for TimeZone {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        if value.instance_of("DateTimeZone").is_some() {
            return Self::new(value.clone()).map(Some);
        }
        let Some(name) = String::parse(value, call, index)? else { return Ok(None) };
        let name = name.trim();
        let unknown = || call.bad_value(index, format!("must be a known time zone, not \"{name:.64}\""));
        Self::named(name)?.ok_or_else(unknown).map(Some)
    }
}

struct Offsets<'a> {
    zone: &'a TimeZone,
    failure: Cell<Option<Throw>>,
}

impl Zone for Offsets<'_> {
    fn offset_at(&self, timestamp: i64) -> Option<i64> {
        self.zone.offset_at(timestamp).map_err(|throw| self.failure.set(Some(throw))).ok()
    }
}
