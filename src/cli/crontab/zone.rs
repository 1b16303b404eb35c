//! The zone in which a line's times are meant.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::note::Fault;
use crate::cli::text::quoted;
use crate::os::local_time;
use crate::reactor::date::TimeZone;
use crate::reactor::this_second;

const ADVICE: &str = "Set TZ, or CRON_TZ in the file, to a name such as Europe/Berlin";

pub fn named(name: &OsStr) -> Result<TimeZone, Fault> {
    let unknown =
        || format!("the time zone {} is unknown; write a name such as Europe/Berlin", quoted(name.as_bytes()));
    let zone = TimeZone::named(name.to_string_lossy().trim())?.ok_or_else(unknown)?;
    if is_offset(&zone)? && !name.as_bytes().trim_ascii().first().is_some_and(|sign| b"+-".contains(sign)) {
        let name = quoted(name.as_bytes());
        return Err(
            format!("{name} is east of Greenwich to PHP and west to the system, or the reverse. {ADVICE}").into()
        );
    }
    Ok(zone)
}

fn is_offset(zone: &TimeZone) -> Result<bool, Fault> {
    Ok(matches!(zone.name()?.bytes(), Some([b'+' | b'-', ..])))
}

/// As for cron, and whatever `date.timezone` says.
pub fn of_system() -> Result<TimeZone, Fault> {
    let variable = env::var("TZ").ok().map(|name| name.trim_start_matches(':').to_owned());
    if let Some(name) = variable.filter(|name| name != "/etc/localtime") {
        let name = name.rsplit("zoneinfo/").next().filter(|name| !name.is_empty()).unwrap_or("UTC");
        return named(name.as_ref());
    }
    let name = iana_time_zone::get_timezone().unwrap_or("UTC".into());
    let (zone, now) = (named(name.as_ref())?, this_second());
    // Containers often copy or mount another zone's file over /etc/localtime, which leaves the old name.
    if zone.search(|zone| zone.offset_at(now))? != Some(local_time::offset_at(now)) {
        return Err(format!("the system's zone is called {name}, but /etc/localtime holds another. {ADVICE}").into());
    }
    Ok(zone)
}
