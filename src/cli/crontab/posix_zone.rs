//! A time zone as POSIX spells it: `UTC0`, `<+03>-3` or `CET-1CEST,M3.5.0,M10.5.0/3`.

use chrono::{NaiveDate, Weekday};

/// What the C library assumes for daylight saving time that has no rules.
const USUAL_RULES: &str = "M3.2.0,M11.1.0";

const HOUR: i64 = 3600;

/// Offsets are seconds ahead of UTC, which is the reverse of how they are written.
pub struct PosixZone {
    pub offset: i64,
    summer: Option<Summer>,
}

struct Summer {
    offset: i64,
    start: Rule,
    end: Rule,
}

/// `M3.5.0/2` is the last Sunday of March, at 2:00.
struct Rule {
    month: u32,
    week: u8,
    weekday: Weekday,
    time: i64,
}

impl PosixZone {
    /// `None` also for rules that count the days of the year, which no country has.
    pub fn parse(text: &str) -> Option<Self> {
        let (names, rules) = text.split_once(',').unwrap_or((text, USUAL_RULES));
        let rest = after_name(names)?;
        let (offset, rest) = rest.split_at(rest.find(|it: char| it.is_alphabetic() || it == '<').unwrap_or(rest.len()));
        let offset = -seconds(offset)?;
        if rest.is_empty() {
            return (names == text).then_some(Self { offset, summer: None });
        }
        let summer_offset = match after_name(rest)? {
            "" => offset + HOUR,
            given => -seconds(given)?,
        };
        let (start, end) = rules.split_once(',')?;
        let summer = Summer { offset: summer_offset, start: Rule::parse(start)?, end: Rule::parse(end)? };
        Some(Self { offset, summer: Some(summer) })
    }

    pub fn is_fixed(&self) -> bool {
        self.summer.is_none()
    }

    /// Unix times on both sides of each change in that year, with their offsets.
    pub fn samples(&self, year: i32) -> Option<[(i64, i64); 4]> {
        let summer = self.summer.as_ref()?;
        let (start, end) = (summer.start.local(year)? - self.offset, summer.end.local(year)? - summer.offset);
        Some([(start - 1, self.offset), (start, summer.offset), (end - 1, summer.offset), (end, self.offset)])
    }
}

impl Rule {
    fn parse(text: &str) -> Option<Self> {
        let (date, time) = text.strip_prefix(['M', 'm']).map(|rest| rest.split_once('/').unwrap_or((rest, "2")))?;
        let numbers: Vec<u8> = date.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [month, week @ 1..=5, day @ 0..=6] = numbers[..] else { return None };
        Some(Self { month: month.into(), week, weekday: Weekday::try_from(day).ok()?.pred(), time: seconds(time)? })
    }

    /// As the seconds since 1970 on the local clock.
    fn local(&self, year: i32) -> Option<i64> {
        let nth = |week| NaiveDate::from_weekday_of_month_opt(year, self.month, self.weekday, week);
        Some(nth(self.week).or_else(|| nth(4))?.and_hms_opt(0, 0, 0)?.and_utc().timestamp() + self.time)
    }
}

/// A name is three letters or more, or anything in angle brackets.
fn after_name(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    match text.strip_prefix('<') {
        Some(quoted) => quoted.split_once('>').map(|(_, rest)| rest),
        None => (text.len() - rest.len() >= 3).then_some(rest),
    }
}

/// Of `5`, `-5:30` or `+5:30:15`.
fn seconds(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let parts: Vec<u8> = digits.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let is_valid = parts.len() <= 3 && parts[1..].iter().all(|&part| part < 60);
    is_valid.then(|| sign * parts.iter().zip([HOUR, 60, 1]).map(|(&part, unit)| i64::from(part) * unit).sum::<i64>())
}
