//! Turns the fields of an expression into croner's patterns.

use chrono::{Datelike, NaiveDate};
use croner::parser::{CronParser, FixedTimeRule};
use croner::{Cron, CronError};

use super::error::Error;
use super::field::{Field, YEARS};

/// croner's mark for a plain value of a field, its `ALL_BIT`, which it does not export.
const PLAIN: u8 = 1;

/// Seconds first, and the year last.
pub type Fields<'a> = [&'a str; 7];

/// The expression occurs when any of them does. croner has no `L-n`, so that takes a pattern for
/// each length of a month.
pub fn patterns(fields: Fields) -> Result<Vec<Cron>, Error> {
    let whole = parse(fields, 31)?;
    let years = fields[Field::Year as usize];
    if years != "*" && !whole.pattern.years.values().iter().all(|year| YEARS.contains(year)) {
        return Err(Field::Year.error(years, "number out of bounds"));
    }
    if !fields[Field::Day as usize].to_uppercase().contains("L-") {
        return Ok(vec![whole]);
    }
    let restricted = (28..=31).map(|length| Ok(only_months_of(length, parse(fields, length)?)));
    restricted.filter_map(Result::transpose).collect()
}

/// `None` if it has no month of that length.
fn only_months_of(length: u16, mut cron: Cron) -> Option<Cron> {
    let has_length = |year: u16, month: u16| {
        NaiveDate::from_ymd_opt(year.into(), month.into(), 1)
            .is_some_and(|day| length == u16::from(day.num_days_in_month()))
    };
    let (months, years) = (&mut cron.pattern.months, &mut cron.pattern.years);
    // One of these two is a leap year.
    for month in (1..=12).filter(|&month| !has_length(2000, month) && !has_length(2001, month)) {
        months.unset_bit(month, PLAIN).ok()?;
    }
    let month = *months.values().first()?;
    for year in years.values().into_iter().filter(|&year| !has_length(year, month)) {
        years.unset_bit(year, PLAIN).ok()?;
    }
    Some(cron)
}

fn parse(fields: Fields, month_length: u16) -> Result<Cron, Error> {
    let starred = |field: Field| fields[field as usize].starts_with(['*', '?']);
    let is_open = |field: Field| starred(field) || fields[field as usize].starts_with('/');
    let parser = CronParser::builder()
        .sloppy_ranges(true)
        // crontab(5): either day field may match, unless one of them starts with a star.
        .dom_and_dow(starred(Field::Day) || starred(Field::Weekday))
        // cron(8): a time is fixed, and so is made up for after a gap, unless it starts with a star.
        .fixed_time_rule(match [Field::Second, Field::Minute, Field::Hour].into_iter().any(is_open) {
            true => FixedTimeRule::NoWildcard,
            false => FixedTimeRule::All,
        })
        .build();
    let rewritten = Field::ALL.map(|field| field.rewrite(fields[field as usize], month_length));
    parser.parse(&rewritten.join(" ")).map_err(|error| {
        // croner does not say which field is wrong, so each is tried alone.
        let fault = |field: Field| {
            let mut alone = ["*"; 7];
            alone[field as usize] = &rewritten[field as usize];
            Some((field, parser.parse(&alone.join(" ")).err()?))
        };
        let (field, error) = Field::ALL.into_iter().find_map(fault).unwrap_or((Field::Second, error));
        field.error(fields[field as usize], &cause(error))
    })
}

fn cause(error: CronError) -> String {
    match error {
        CronError::ComponentError(cause) | CronError::InvalidPattern(cause) => {
            cause.trim_end_matches('.').to_lowercase()
        }
        _ => "unknown name or character".into(),
    }
}
