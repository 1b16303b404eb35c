//! One field of an expression, rewritten for croner. What it can't rewrite is left for croner to refuse.

use std::ops::RangeInclusive;

use super::error::Error;

/// As in Quartz.
pub const YEARS: RangeInclusive<u16> = 1970..=2199;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Second,
    Minute,
    Hour,
    Day,
    Month,
    Weekday,
    Year,
}

use Field::*;

const MONTHS: &str = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER";
const WEEKDAYS: &str = "SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY";

impl Field {
    pub const ALL: [Self; 7] = [Second, Minute, Hour, Day, Month, Weekday, Year];

    pub fn error(self, text: &str, cause: &str) -> Error {
        let (field, takes) = match self {
            Second => ("second", "0-59"),
            Minute => ("minute", "0-59"),
            Hour => ("hour", "0-23"),
            Day => ("day-of-month", "1-31, L, L-1 to L-30, LW or a day with W"),
            Month => ("month", "1-12 or jan-dec"),
            Weekday => ("day-of-week", "0-7 or sun-sat"),
            Year => ("year", "1970-2199"),
        };
        Error::Field { field, takes, text: text.into(), cause: cause.into() }
    }

    /// `month_length` is that of the months for which `L-n` is worked out.
    pub fn rewrite(self, text: &str, month_length: u16) -> String {
        let rewrite = |item: &str| {
            let item = self.shorten_names(item);
            match self {
                Year => bound_years(&item),
                Day => before_last(&item, month_length).or_else(|| self.unwrap_range(&item)),
                _ => self.unwrap_range(&item),
            }
            .unwrap_or(item)
        };
        let text = text.to_uppercase();
        // To croner, a plus in front means that both day fields must match.
        let (plus, list) = text.split_at(usize::from(text.starts_with('+')));
        plus.to_owned() + &list.split(',').map(rewrite).collect::<Vec<_>>().join(",")
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        match self {
            Month => MONTHS,
            Weekday => WEEKDAYS,
            _ => "",
        }
        .split_whitespace()
    }

    /// "MONDAY" and "TUES" become "MON" and "TUE", and "FRIDAYL" becomes "FRIL".
    fn shorten_names(self, item: &str) -> String {
        let short =
            |word: &str| self.names().find(|name| word.len() >= 3 && name.starts_with(word)).map(|name| &name[..3]);
        let shorten = |piece: &str| {
            let word = piece.trim_end_matches(|letter: char| !letter.is_ascii_alphabetic());
            let named =
                [word, word.strip_suffix('L').unwrap_or(word)].into_iter().find_map(|word| short(word).zip(Some(word)));
            named.map_or(piece.into(), |(short, word)| short.to_owned() + &piece[word.len()..])
        };
        item.split_inclusive(|letter: char| !letter.is_ascii_alphabetic()).map(shorten).collect()
    }

    /// The lowest, and how many there are before they start again.
    pub fn values(self) -> Option<(usize, usize)> {
        match self {
            Second | Minute => Some((0, 60)),
            Hour => Some((0, 24)),
            Day => Some((1, 31)),
            Month => Some((1, 12)),
            Weekday => Some((0, 7)),
            Year => None,
        }
    }

    /// Of a number, or a name of three letters.
    pub fn value(self, text: &str) -> Option<usize> {
        let (low, count) = self.values()?;
        let named = self.names().position(|name| name[..3].eq_ignore_ascii_case(text)).map(|index| index + low);
        named.or(text.parse().ok()).filter(|value| (low..low + count + usize::from(self == Weekday)).contains(value))
    }

    /// A day of the week gets its name, which means the same in every form of expression.
    pub fn spell(self, value: usize) -> String {
        self.names().nth(value % 7).filter(|_| self == Weekday).map_or(value.to_string(), |name| name[..3].into())
    }

    /// The hours "22-2" become "22,23,0,1,2". A step counts on across the end.
    fn unwrap_range(self, item: &str) -> Option<String> {
        let (low, count) = self.values()?;
        let (range, step) = item.split_once('/').unwrap_or((item, "1"));
        let (from, to) = range.split_once('-')?;
        let (from, to, step) = (self.value(from)?, self.value(to)?, step.parse().ok().filter(|&step| step > 0)?);
        let values = (from..=to + count).step_by(step).map(|value| ((value - low) % count + low).to_string());
        (from > to).then(|| values.collect::<Vec<_>>().join(","))
    }
}

/// "L-2" becomes "29" for months of 31 days, and "L-2W" becomes "29W".
fn before_last(item: &str, month_length: u16) -> Option<String> {
    let rest = item.strip_prefix("L-")?;
    let (days, suffix) = rest.split_at(rest.strip_suffix('W').unwrap_or(rest).len());
    let days: u16 = days.parse().ok().filter(|&days| days <= 30)?;
    // A month that is too short for it has no 31st either.
    Some(if days < month_length { format!("{}{suffix}", month_length - days) } else { "31".into() })
}

/// Gives an open step its ends: "2028/2" becomes "2028-2199/2".
fn bound_years(item: &str) -> Option<String> {
    let (first, step) = item.split_once('/')?;
    let first = if matches!(first, "*" | "") { *YEARS.start() } else { first.parse().ok()? };
    Some(format!("{first}-{}/{step}", YEARS.end()))
}

/// Jenkins writes H, Symfony #, and OpenBSD and cronie ~ for a time that they pick.
pub fn is_random(field: &str) -> bool {
    let is_hashed = |item: &str| matches!(item.split(['/', '(']).next(), Some("H" | "h" | "R" | "r"));
    field.contains('~') || field.starts_with('#') || field.split(',').any(is_hashed)
}

/// Whether it gives a day by its number. A step, or the 3 of "FRI#3", is none.
pub fn has_numbered_day(weekdays: &str) -> bool {
    let day = |item: &str| item.split(['/', '#']).next().is_some_and(|day| day.contains(|c: char| c.is_ascii_digit()));
    weekdays.split(',').any(day)
}

/// With a name for each day that has cron's number: "1-5" becomes "MON-FRI", and "5L" becomes "FRIL".
pub fn name_weekdays(weekdays: &str) -> String {
    let name = |day: &str| Weekday.value(day).map_or(day.into(), |value| Weekday.spell(value));
    let name_item = |item: &str| {
        let (days, suffix) = item.split_at(item.find(['/', '#', 'L', 'l']).unwrap_or(item.len()));
        let named = match days.split_once('-') {
            Some((from, to)) if [from, to].map(|day| Weekday.value(day)) == [Some(0), Some(7)] => "SUN-SAT".into(),
            Some((from, to)) => format!("{}-{}", name(from), name(to)),
            None if suffix.starts_with('/') && Weekday.value(days).is_some() => format!("{}-SAT", name(days)),
            None => name(days),
        };
        named + suffix
    };
    weekdays.split(',').map(name_item).collect::<Vec<_>>().join(",")
}
