//! The lines `NAME = value`, which hold for the lines below them.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::mail::{HEADERS, LONGEST_VALUE, check_header};
use crate::cli::text;
use crate::os::variables::Variables;
use crate::store::Micros;

pub const ZONE: &str = "CRON_TZ";
pub const RANDOM_DELAY: &str = "RANDOM_DELAY";
pub const ON_FAILURE: &str = "MEXTI_ON_FAILURE";

#[derive(Default)]
pub struct Settings {
    latest: HashMap<OsString, OsString>,
    variables: Variables,
}

impl Settings {
    pub fn set(&mut self, name: &OsStr, value: &OsStr) -> Result<(), String> {
        if let Some(header) = HEADERS.into_iter().find(|header| name == *header) {
            check_header(header, value.as_bytes())?;
        }
        if value.len() > LONGEST_VALUE && special().any(|special| name == special) {
            return Err(format!("{} has more than {LONGEST_VALUE} bytes", name.display()));
        }
        self.latest.insert(name.into(), value.into());
        self.variables.add((name.into(), value.into()));
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.latest.contains_key(OsStr::new(name))
    }

    /// `None` if it is empty too.
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.latest.get(OsStr::new(name)).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    /// The daemon's variable, unless the crontab sets it.
    pub fn get_or_inherit(&self, name: &str) -> Option<OsString> {
        if self.has(name) { self.get(name).map(Into::into) } else { env::var_os(name) }
    }

    pub fn variables(&self) -> Variables {
        self.variables.clone()
    }

    pub fn random_delay(&self) -> Option<Micros> {
        random_delay(&self.get_or_inherit(RANDOM_DELAY)?)
    }
}

/// Those that mean something to the command itself.
pub fn special() -> impl Iterator<Item = &'static str> {
    ["SHELL", "HOME", RANDOM_DELAY, ON_FAILURE].into_iter().chain(HEADERS)
}

/// cronie takes the minutes of up to a day.
pub fn random_delay(value: &OsStr) -> Option<Micros> {
    let minutes: i64 = value.to_str()?.trim().parse().ok().filter(|minutes| (0..=24 * 60).contains(minutes))?;
    Some(Micros::from_seconds(minutes * 60))
}

/// The name, and the value with its quotes. `None` if the line is no setting.
pub fn split(line: &[u8]) -> Option<(OsString, &[u8])> {
    let equals = line.iter().position(|&byte| byte == b'=')?;
    let (name, value) = (line[..equals].trim_ascii(), line[equals + 1..].trim_ascii());
    let name = match name {
        [quote @ (b'"' | b'\''), name @ .., last] if last == quote => name,
        _ if name.iter().any(u8::is_ascii_whitespace) => return None,
        _ => name,
    };
    // Other names are variables too, and so keep their case.
    let name = if name.eq_ignore_ascii_case(ZONE.as_bytes()) { ZONE.as_ref() } else { OsStr::from_bytes(name) };
    (!name.is_empty()).then(|| (name.into(), value))
}

pub fn unquote<'a>(name: &OsStr, value: &'a [u8]) -> Result<&'a OsStr, String> {
    let name = text::quoted(name.as_bytes());
    match value {
        [quote @ (b'"' | b'\''), rest @ ..] => match rest.iter().position(|byte| byte == quote) {
            Some(end) if end + 1 == rest.len() => Ok(OsStr::from_bytes(&rest[..end])),
            Some(_) => Err(format!("the setting {name} goes on after its closing quote, where not even a comment may")),
            None => Err(format!("the setting {name} has no closing quote")),
        },
        _ => Ok(OsStr::from_bytes(value)),
    }
}
