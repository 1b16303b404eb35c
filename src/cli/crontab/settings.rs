//! The lines `NAME = value`, which hold for the lines below them.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use crate::cli::text;

pub const ZONE: &str = "CRON_TZ";

#[derive(Default)]
pub struct Settings(pub BTreeMap<OsString, OsString>);

impl Settings {
    /// `None` if it is empty too.
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.0.get(OsStr::new(name)).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }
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
