//! Bar charts of the store's counts.

use askama::Template;
use askama::filters::HtmlSafe;

use super::clock::Clock;
use super::links::Link;
use super::problem::Result;
use super::words;
use crate::schedule::{Activity, Grain};
use crate::store::{Counted, Micros, Store};

/// Of the tallest bar, in the drawing's own units.
const HEIGHT: i64 = 100;

/// How far back the charts go.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub name: &'static str,
    grain: Grain,
    bars: usize,
    periods_in_bar: i64,
    time_format: &'static str,
}

const WINDOWS: [Window; 3] = [
    Window { name: "hour", grain: Grain::Minute, bars: 60, periods_in_bar: 1, time_format: "%H:%M" },
    Window { name: "day", grain: Grain::Minute, bars: 72, periods_in_bar: 20, time_format: "%a %H:%M" },
    Window { name: "week", grain: Grain::Hour, bars: 56, periods_in_bar: 3, time_format: "%a %-d %b %H:%M" },
];

#[derive(Template)]
#[template(path = "charts.html")]
pub struct Charts {
    window: Window,
    /// Of the page, without a window.
    link: Link,
    /// When each bar begins.
    times: Vec<String>,
    charts: [Chart; 4],
}

impl HtmlSafe for Charts {}

struct Chart {
    name: &'static str,
    /// For the whole window.
    total: String,
    highest: String,
    bars: Vec<Bar>,
}

struct Bar {
    place: usize,
    height: i64,
    value: String,
}

impl Window {
    pub fn named(name: &str) -> Self {
        WINDOWS.into_iter().find(|window| window.name == name).unwrap_or(WINDOWS[0])
    }
}

impl Charts {
    pub fn read(store: &dyn Store, task: &Counted, window: Window, clock: &Clock, link: Link) -> Result<Self> {
        let Window { grain, bars, periods_in_bar, .. } = window;
        let end = (grain.period_at(clock.now).div_euclid(periods_in_bar) + 1) * periods_in_bar;
        let periods = end - bars as i64 * periods_in_bar..end;
        let activity = store.activity(task, grain, periods.clone())?;
        let bars: Vec<Activity> = activity.chunks(periods_in_bar as usize).map(Activity::sum).collect();
        let start = |period| clock.format(grain.length() * period, window.time_format);
        let length = |micros| words::length(Micros(micros));
        let charts = [
            Chart::new("Runs", &bars, |it| it.runs, words::number),
            Chart::new("Failures", &bars, |it| it.failures, words::number),
            Chart::new("Lateness", &bars, |it| it.lateness.0 / it.runs.max(1), length),
            Chart::new("Duration", &bars, |it| it.duration.0 / it.runs.max(1), length),
        ];
        Ok(Self { window, link, times: periods.step_by(periods_in_bar as usize).map(start).collect(), charts })
    }
}

impl Chart {
    fn new(name: &'static str, bars: &[Activity], value_of: fn(&Activity) -> i64, show: fn(i64) -> String) -> Self {
        let (whole, highest) = (Activity::sum(bars), bars.iter().map(value_of).max().unwrap_or(0));
        let bar = |(place, value): (usize, i64)| {
            let height = (value as f64 / highest as f64 * HEIGHT as f64) as i64;
            (value > 0).then(|| Bar { place, height: height.max(2), value: show(value) })
        };
        Self {
            name,
            total: if whole.runs > 0 { show(value_of(&whole)) } else { "–".into() },
            highest: show(highest),
            bars: bars.iter().map(value_of).enumerate().filter_map(bar).collect(),
        }
    }

    fn is_average(&self) -> bool {
        matches!(self.name, "Lateness" | "Duration")
    }
}
