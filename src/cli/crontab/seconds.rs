//! supercronic's schedules, which have seconds first and a year last.

use crate::timer::cron::{is_weekdays, name_weekdays};

pub const SIX_FIELDS: &str = "six fields are ambiguous, since the extra one may be the second or the year; \
                              write five, or seven with the second first and the year last";

/// Whether the sixth and the seventh word can only be a day of the week and a year.
pub fn has_seven_fields<'a>(words: impl Iterator<Item = &'a [u8]>) -> bool {
    let mut words = words.skip(5);
    words.next().is_some_and(is_field) && words.next().is_some_and(is_numeric)
}

/// Whether the word that should begin the command is one more field: a day of the week, or a year.
pub fn is_field(word: &[u8]) -> bool {
    is_numeric(word) || str::from_utf8(word).is_ok_and(is_weekdays)
}

fn is_numeric(word: &[u8]) -> bool {
    !word.is_empty() && word.iter().all(|byte| b"*?/,-0123456789".contains(byte))
}

/// The expression that means here what the fields mean to supercronic.
pub fn expression([second, minute, hour, day, month, weekday, year]: [&str; 7]) -> String {
    // There a step restricts a day field even behind a star, so that either of the two may match.
    let spell_out = |field: &str, all| field.strip_prefix("*/").map_or(field.into(), |step| format!("{all}/{step}"));
    let (day, weekday) = (spell_out(day, "1-31"), name_weekdays(&spell_out(weekday, "0-6")));
    [second, minute, hour, &day, month, &weekday, if year == "?" { "*" } else { year }].join(" ")
}
