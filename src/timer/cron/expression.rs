//! A whole expression: which form it has, and when it occurs.

use std::ops::Range;

use super::error::{Error, MAX_LENGTH};
use super::field::{Field, has_numbered_day, is_random};
use super::pattern::{Fields, patterns};
use crate::timer::zoned::{Utc, Zone, Zoned};

/// The years 100 to 4899, which leave croner room to search either way.
const TIMES: Range<i64> = -59_011_459_200..92_462_083_200;

/// No date that exists is further from its next occurrence: 29 February on a given weekday.
const SEARCH_YEARS: u32 = 41;

pub struct Expression {
    patterns: Vec<croner::Cron>,
    /// Whether a year field gives it a last occurrence.
    pub ends: bool,
}

/// The name of the zone that `CRON_TZ=` or `TZ=` puts in front, if any, and the rest.
pub fn split_zone(text: &str) -> (Option<&str>, &str) {
    let is_zone = |(name, _): &(&str, &str)| matches!(name.trim().to_uppercase().as_str(), "CRON_TZ" | "TZ");
    let Some(rest) = text.split_once('=').filter(is_zone).map(|(_, rest)| rest.trim_start()) else {
        return (None, text);
    };
    let (zone, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    (Some(zone.trim_matches(['"', '\''])), rest)
}

/// Whether it is a day-of-week field that begins with a day. Most words are told apart without parsing.
pub fn is_weekdays(word: &str) -> bool {
    [1, 3].into_iter().any(|length| word.get(..length).and_then(|day| Field::Weekday.value(day)).is_some())
        && Expression::parse(&format!("0 0 * * {word}")).is_ok()
}

impl Expression {
    /// Takes the text after any zone.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_LENGTH {
            return Err(Error::TooLong);
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        // "0, 30 * * * *" must not pass for six fields.
        if let Some(word) = words.iter().find(|word| word.split(',').any(str::is_empty)) {
            return Err(Error::LooseComma((*word).into()));
        }
        if let Some(word) = words.iter().take(5).find(|word| is_random(word)) {
            return Err(Error::Random((*word).into()));
        }
        match words[..] {
            [word, ..] if word.starts_with('@') => Self::parse(nickname(&words)?),
            [a, b, c, d, e] => Self::new(["0", a, b, c, d, e, "*"]),
            [a, b, c, d, e, f] => Self::new([a, b, c, d, e, f, "*"]).map_err(|error| {
                // As Amazon's schedulers write it.
                let with_year = Self::new(["0", a, b, c, d, e, f]).is_ok() && (f != "*" || c == "?" || e == "?");
                if with_year { Error::YearWithoutSeconds(words.join(" ")) } else { error }
            }),
            [.., year] if words.len() > 7 || words.len() == 7 && year.contains(char::is_alphabetic) => {
                Err(Error::TooManyFields(words.len()))
            }
            [_, _, _, _, _, days, _] if has_numbered_day(days) => Err(Error::NumberedWeekday(days.into())),
            [a, b, c, d, e, f, g] => Self::new([a, b, c, d, e, f, g]),
            _ => Err(Error::TooFewFields(words.len())),
        }
    }

    fn new(fields: Fields) -> Result<Self, Error> {
        let mut expression = Self { patterns: Vec::new(), ends: fields[6] != "*" };
        let start = expression.start(-1, &Utc).expect("UTC has an offset");
        expression.patterns = patterns(fields)?;
        expression.patterns.retain(|pattern| pattern.find_next_occurrence(&start, false).is_ok());
        if expression.patterns.is_empty() { Err(Error::NoSuchDate) } else { Ok(expression) }
    }

    /// The first occurrence strictly after `after`.
    pub fn next(&self, after: i64, zone: &dyn Zone) -> Option<i64> {
        let start = self.start(after, zone)?;
        let found = self.patterns.iter().filter_map(|pattern| pattern.find_next_occurrence(&start, false).ok());
        found.map(|found| found.timestamp).min()
    }

    /// The last occurrence at or before `latest`.
    pub fn previous(&self, latest: i64, zone: &dyn Zone) -> Option<i64> {
        let start = self.start(latest.saturating_add(1), zone)?;
        let found = self.patterns.iter().filter_map(|pattern| pattern.find_previous_occurrence(&start, false).ok());
        found.map(|found| found.timestamp).max()
    }

    /// A year field may be any way off, and bounds the search by itself.
    fn start<'a>(&self, timestamp: i64, zone: &'a dyn Zone) -> Option<Zoned<'a>> {
        TIMES
            .contains(&timestamp)
            .then(|| Zoned::new(timestamp, zone, if self.ends { u32::MAX } else { SEARCH_YEARS }))?
    }
}

fn nickname(words: &[&str]) -> Result<&'static str, Error> {
    Ok(match (words[0].to_lowercase().as_str(), words.len()) {
        ("@yearly" | "@annually", 1) => "0 0 1 1 *",
        ("@monthly", 1) => "0 0 1 * *",
        ("@weekly", 1) => "0 0 * * 0",
        ("@daily" | "@midnight", 1) => "0 0 * * *",
        ("@hourly", 1) => "0 * * * *",
        ("@every", _) => return Err(Error::Every),
        ("@reboot", _) => return Err(Error::Reboot),
        _ => return Err(Error::Nickname(words.join(" "))),
    })
}
