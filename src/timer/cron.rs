//! Cron expressions, with the meaning that they have in a crontab. Times are Unix seconds.

use std::ops::Range;

use croner::CronError;
use croner::parser::{CronParser, FixedTimeRule, Year};

use super::Zone;
use super::zoned::Zoned;

const MAX_LENGTH: usize = 1024;

/// The years 100 to 4899, which leave croner room to search either way.
const TIMES: Range<i64> = -59_011_459_200..92_462_083_200;

/// Each field's name, and what it takes.
const FIELDS: [(&str, &str); 6] = [
    ("second", "0-59"),
    ("minute", "0-59"),
    ("hour", "0-23"),
    ("day-of-month", "1-31"),
    ("month", "1-12 or jan-dec"),
    ("day-of-week", "0-7 or sun-sat"),
];
const DAY_OF_MONTH: usize = 3;
const DAY_OF_WEEK: usize = 5;

/// Each message goes on from "the expression".
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("must not be longer than {MAX_LENGTH} bytes")]
    TooLong,
    #[error("must have 5 fields, or 6 with seconds first, but has {0}")]
    FieldCount(usize),
    #[error("has a comma next to a space or another comma, in \"{0}\"")]
    LooseComma(String),
    #[error("must be one of @yearly, @annually, @monthly, @weekly, @daily, @midnight or @hourly, not \"{0}\"")]
    Nickname(String),
    #[error("has an invalid {field} field \"{text}\": {cause} (it takes {takes}, with ranges from low to high)")]
    Field { field: &'static str, takes: &'static str, text: String, cause: String },
    #[error("never occurs: no date matches its day-of-month, month and day-of-week fields")]
    NoSuchDate,
    #[error("never occurs in this time zone: daylight saving time skips all of its hour field")]
    AlwaysSkipped,
}

pub struct Expression(croner::Cron);

struct Utc;

impl Zone for Utc {
    fn offset_at(&self, _: i64) -> Option<i64> {
        Some(0)
    }
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_LENGTH {
            return Err(Error::TooLong);
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        // "0, 30 * * * *" must not pass for six fields.
        if let Some(word) = words.iter().find(|word| word.split(',').any(str::is_empty)) {
            return Err(Error::LooseComma((*word).into()));
        }
        let expression = Self(match words[..] {
            [word, ..] if word.starts_with('@') => {
                parser(false).parse(text).map_err(|_| Error::Nickname(words.join(" ")))?
            }
            [a, b, c, d, e] => parse_fields(["0", a, b, c, d, e])?,
            [a, b, c, d, e, f] => parse_fields([a, b, c, d, e, f])?,
            _ => return Err(Error::FieldCount(words.len())),
        });
        expression.next(0, &Utc).ok_or(Error::NoSuchDate)?;
        Ok(expression)
    }

    /// The first occurrence strictly after `after`.
    pub fn next(&self, after: i64, zone: &dyn Zone) -> Option<i64> {
        let found = self.0.find_next_occurrence(&start(after, zone)?, false);
        Some(found.ok()?.timestamp)
    }

    /// The last occurrence at or before `latest`.
    pub fn previous(&self, latest: i64, zone: &dyn Zone) -> Option<i64> {
        let found = self.0.find_previous_occurrence(&start(latest.saturating_add(1), zone)?, false);
        Some(found.ok()?.timestamp)
    }
}

fn start(timestamp: i64, zone: &dyn Zone) -> Option<Zoned<'_>> {
    TIMES.contains(&timestamp).then(|| Zoned::new(timestamp, zone))?
}

fn parser(both_days_must_match: bool) -> CronParser {
    CronParser::builder()
        .year(Year::Disallowed)
        .sloppy_ranges(true)
        .fixed_time_rule(FixedTimeRule::NoWildcard)
        .dom_and_dow(both_days_must_match)
        .build()
}

fn parse_fields(fields: [&str; 6]) -> Result<croner::Cron, Error> {
    // crontab(5): either day field may match, unless one of them starts with a star.
    let starred = [DAY_OF_MONTH, DAY_OF_WEEK].iter().any(|&day| fields[day].starts_with(['*', '?']));
    parser(starred).parse(&fields.join(" ")).map_err(|error| blame(fields, error))
}

/// croner does not say which field is wrong, so each is tried alone.
fn blame(fields: [&str; 6], error: CronError) -> Error {
    let fault = |index: usize| {
        let mut alone = ["*"; 6];
        alone[index] = fields[index];
        Some((index, parser(false).parse(&alone.join(" ")).err()?))
    };
    let (index, error) = (0..6).find_map(fault).unwrap_or((0, error));
    let cause = match error {
        CronError::ComponentError(cause) | CronError::InvalidPattern(cause) => {
            cause.trim_end_matches('.').to_lowercase()
        }
        _ => "unknown name or character".into(),
    };
    let (field, takes) = FIELDS[index];
    Error::Field { field, takes, text: fields[index].into(), cause }
}
