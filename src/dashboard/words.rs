//! Numbers, lengths and names, as a reader takes them in.

use std::fmt;

use crate::store::{Id, Micros};
use crate::text;

/// A number of things, of which there may be more than were counted: "50,000+".
#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub counted: i64,
    has_more: bool,
}

impl Amount {
    pub fn up_to(most: i64, number: i64) -> Self {
        Self { counted: number.min(most), has_more: number > most }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { counted: self.counted + other.counted, has_more: self.has_more || other.has_more }
    }
}

impl From<i64> for Amount {
    fn from(counted: i64) -> Self {
        Self { counted, has_more: false }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", number(self.counted), if self.has_more { "+" } else { "" })
    }
}

/// "1,234,567".
pub fn number(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if value < 0 { "-" } else { "" }, groups.join(","))
}

/// "1 entry", "2 entries".
pub fn count(amount: impl Into<Amount>, one: &str, many: &str) -> String {
    let amount = amount.into();
    format!("{amount} {}", if amount.counted == 1 { one } else { many })
}

/// "40 ms", "2.5 s", "12 min", "30 h" or "9 days", rounded down.
pub fn length(length: Micros) -> String {
    match length.0.max(0) / 1000 {
        0 => "<1 ms".into(),
        millis @ ..1000 => format!("{millis} ms"),
        millis @ ..10_000 => format!("{}.{} s", millis / 1000, millis / 100 % 10),
        _ => rough_length(length),
    }
}

/// As [`length`], to the second at best.
pub fn rough_length(length: Micros) -> String {
    match length.whole_seconds().max(0) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => format!("{} days", number(seconds / 86_400)),
    }
}

/// Empty for a cron task's own.
pub fn id(id: &Id) -> String {
    id.given().map(|given| if given.is_empty() { "\"\"".into() } else { text::printable(given) }).unwrap_or_default()
}

/// With its line breaks.
pub fn block(bytes: impl AsRef<[u8]>) -> String {
    text::lines(bytes.as_ref()).join("\n")
}

/// The start of its first line that is not blank.
pub fn gist(reason: &str) -> String {
    const LONGEST: usize = 200;
    let line = reason.trim().lines().next().unwrap_or_default();
    let start: String = line.chars().take(LONGEST).collect();
    text::printable(&start) + if start.len() < line.len() { "…" } else { "" }
}

/// Undoes the `\xff` of [`text::printable`], for an id that has been copied from a page.
pub fn unescaped(shown: &[u8]) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), shown);
    while let Some(&first) = rest.first() {
        let hex = |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let (byte, length) = match rest {
            [b'\\', b'x', _, _, ..] => hex(&rest[2..4]).map_or((first, 1), |byte| (byte, 4)),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}
