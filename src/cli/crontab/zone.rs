//! The zone in which a line's times are meant.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use chrono::{DateTime, Datelike};

use super::note::Fault;
use super::posix_zone::PosixZone;
use crate::cli::text::quoted;
use crate::os::local_time;
use crate::reactor::date::TimeZone;
use crate::reactor::this_second;

const ADVICE: &str = "Set TZ, or CRON_TZ in the file, to a name such as Europe/Berlin";

/// Of the many places that keep the same rules, these are the ones to name.
const WELL_KNOWN: [&str; 9] = [
    "Europe/Berlin",
    "Europe/London",
    "Europe/Athens",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Australia/Sydney",
    "Pacific/Auckland",
];

/// After so many years a date has fallen on every day of the week.
const YEARS_COMPARED: i32 = 12;

/// Each is looked up once.
#[derive(Default)]
pub struct Zones(HashMap<Option<OsString>, Result<TimeZone, String>>);

impl Zones {
    /// Without a name, the system's.
    pub fn get(&mut self, name: Option<&OsStr>) -> Result<TimeZone, Fault> {
        let key = name.map(Into::into);
        if let Some(known) = self.0.get(&key) {
            return Ok(known.clone()?);
        }
        let found = match name.map_or_else(of_system, named) {
            Err(Fault::Mistake(message)) => Err(message),
            found => Ok(found?),
        };
        Ok(self.0.entry(key).or_insert(found).clone()?)
    }
}

/// `None` if it is one that a crontab could not use.
pub fn system_zone() -> crate::zend::Result<Option<TimeZone>> {
    match of_system() {
        Err(Fault::Php(throw)) => Err(throw),
        found => Ok(found.ok()),
    }
}

/// In any form that the variable TZ takes.
fn named(given: &OsStr) -> Result<TimeZone, Fault> {
    let (text, shown) = (given.to_string_lossy(), quoted(given.as_bytes()));
    let name = text.trim().trim_start_matches(':').rsplit("zoneinfo/").next().unwrap_or_default();
    let (zone, posix) = (TimeZone::named(name)?, PosixZone::parse(name));
    let is_like_offset = ["UTC+", "UTC-", "GMT+", "GMT-"].iter().any(|start| name.to_uppercase().starts_with(start));
    match (zone, posix) {
        (Some(zone), _) if name.starts_with(['+', '-']) || !is_offset(&zone)? => Ok(zone),
        (_, Some(posix)) if !is_like_offset || posix.offset == 0 => with_rules_of(&posix)?
            .ok_or_else(|| format!("the time zone {shown} is not supported: no place has its rules. {ADVICE}").into()),
        (None, None) => Err(format!("the time zone {shown} is unknown; write a name such as Europe/Berlin").into()),
        _ => {
            Err(format!("{shown} is east of Greenwich to PHP and west to the system, or the reverse. {ADVICE}").into())
        }
    }
}

/// A store keeps a zone by a name that PHP knows.
fn with_rules_of(posix: &PosixZone) -> Result<Option<TimeZone>, Fault> {
    if posix.is_fixed() {
        return Ok(TimeZone::named(&offset_name(posix.offset))?);
    }
    let year = DateTime::from_timestamp(this_second(), 0).unwrap_or_default().year();
    let samples: Option<Vec<_>> = (year..year + YEARS_COMPARED).map(|year| posix.samples(year)).collect();
    let Some(samples) = samples else { return Ok(None) };
    for name in WELL_KNOWN.map(String::from).into_iter().chain(TimeZone::names()?) {
        if let Some(zone) = TimeZone::named(&name)?
            && zone
                .search(|zone| samples.iter().flatten().all(|&(time, offset)| zone.offset_at(time) == Some(offset)))?
        {
            return Ok(Some(zone));
        }
    }
    Ok(None)
}

fn offset_name(offset: i64) -> String {
    let (sign, length) = (if offset < 0 { '-' } else { '+' }, offset.abs());
    match (length / 3600, length / 60 % 60, length % 60) {
        (0, 0, 0) => "UTC".into(),
        (hours, minutes, 0) => format!("{sign}{hours:02}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{sign}{hours:02}:{minutes:02}:{seconds:02}"),
    }
}

fn is_offset(zone: &TimeZone) -> Result<bool, Fault> {
    Ok(matches!(zone.name()?.bytes(), Some([b'+' | b'-', ..])))
}

/// As for cron, and whatever `date.timezone` says.
fn of_system() -> Result<TimeZone, Fault> {
    let variable = env::var("TZ").ok().map(|name| name.trim_start_matches(':').to_owned());
    if let Some(name) = variable.filter(|name| name != "/etc/localtime") {
        return named(if name.is_empty() { "UTC" } else { &name }.as_ref());
    }
    let name = iana_time_zone::get_timezone().unwrap_or("UTC".into());
    let (zone, now) = (named(name.as_ref())?, this_second());
    // Containers often copy or mount another zone's file over /etc/localtime, which leaves the old name.
    if zone.search(|zone| zone.offset_at(now))? != Some(local_time::offset_at(now)) {
        return Err(format!("the system's zone is called {name}, but /etc/localtime holds another. {ADVICE}").into());
    }
    Ok(zone)
}
