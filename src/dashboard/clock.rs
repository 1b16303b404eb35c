//! Times, in the zone of the pages.

use askama::Template;
use askama::filters::HtmlSafe;
use chrono::{DateTime, FixedOffset, NaiveDateTime};

use super::problem::{Problem, Result};
use super::words;
use crate::store::Micros;
use crate::store::time::SECOND;
use crate::timer::Zone;

const DAY: i64 = 86_400;
const EXACT: &str = "%Y-%m-%d %H:%M:%S";

#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub now: Micros,
    pub zone: &'a dyn Zone,
    pub zone_name: &'a str,
}

/// A time in a few words, with the exact time at hand.
#[derive(Template)]
#[template(ext = "html", source = r#"<time datetime="{{ stamp }}" title="{{ exact }}">{{ shown }}</time>"#)]
pub struct Time {
    stamp: String,
    exact: String,
    shown: String,
}

impl HtmlSafe for Time {}

impl Clock<'_> {
    /// "3 min ago", or "in 3 min".
    pub fn relative(&self, time: &Micros) -> Time {
        self.time(*time, self.distance(*time, "ago"))
    }

    /// "3 min late", or "in 3 min".
    pub fn awaited(&self, time: &Micros) -> Time {
        self.time(*time, self.distance(*time, "late"))
    }

    /// "2030-01-02 03:04:05 (in 3 min)".
    pub fn in_full(&self, time: &Micros) -> Time {
        self.time(*time, format!("{} ({})", self.format(*time, EXACT), self.distance(*time, "ago")))
    }

    /// With a format of `strftime()`.
    pub fn format(&self, time: Micros, format: &str) -> String {
        self.local(time).map_or(format!("@{}", time.whole_seconds()), |date| date.format(format).to_string())
    }

    /// Reads what a browser's field for a date and a time sends, or a person types in its place.
    pub fn parse(&self, typed: &str) -> Result<Micros> {
        let text = typed.replace(['T', 't'], " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let local =
            [EXACT, "%Y-%m-%d %H:%M"].iter().find_map(|format| NaiveDateTime::parse_from_str(&text, format).ok());
        let local = local.map(|local| local.and_utc().timestamp()).filter(|local| (0..7_000_000_000).contains(local));
        let refuse = |why: &str| Problem::bad_request(format!("{why} Nothing was changed."));
        let local =
            local.ok_or_else(|| refuse("The time must be like 2030-01-31 09:00, in the years 1970 to 2190."))?;
        let offsets = [local - DAY, local + DAY].into_iter().filter_map(|near| self.zone.offset_at(near));
        let mut times: Vec<i64> =
            offsets.filter(|&it| self.zone.offset_at(local - it) == Some(it)).map(|offset| local - offset).collect();
        times.dedup();
        match times[..] {
            [time] => Ok(Micros::from_seconds(time)),
            [] => Err(refuse(&format!("The clocks of {} skip {text}, for daylight saving.", self.zone_name))),
            _ => Err(refuse(&format!("The clocks of {} show {text} twice, for daylight saving.", self.zone_name))),
        }
    }

    fn time(&self, time: Micros, shown: String) -> Time {
        let local = self.local(time);
        let exact = local.map(|date| format!("{} {}", date.format(EXACT), self.zone_name)).unwrap_or_default();
        Time { stamp: local.map(|date| date.format("%FT%T%:z").to_string()).unwrap_or_default(), exact, shown }
    }

    fn distance(&self, time: Micros, past: &str) -> String {
        match time.saturating_sub(self.now) {
            ahead if ahead >= SECOND => format!("in {}", words::rough_length(ahead)),
            ahead if ahead > -SECOND => "now".into(),
            _ => format!("{} {past}", words::rough_length(self.now.saturating_sub(time))),
        }
    }

    fn local(&self, time: Micros) -> Option<DateTime<FixedOffset>> {
        let utc = DateTime::from_timestamp(time.whole_seconds(), 0)?;
        Some(utc.with_timezone(&FixedOffset::east_opt(self.zone.offset_at(utc.timestamp())?.try_into().ok()?)?))
    }
}
