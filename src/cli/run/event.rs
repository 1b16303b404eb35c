//! One record of the log, in both of its forms.

use serde_json::{Map, Value};

use crate::cli::text;
use crate::job::Outcome;
use crate::os::clock::Clock;
use crate::schedule::Span;
use crate::store::time::{micros, seconds};
use crate::store::{Attempt, Id, Micros, Name, Status};
use crate::worker::status_of;

#[derive(Clone, Copy)]
pub enum Level {
    Info,
    Warning,
    Error,
}

pub struct Event<'a> {
    time: Micros,
    level: Level,
    name: &'static str,
    fields: Map<String, Value>,
    /// Further fields. As text, each of their lines is one of the log.
    texts: Vec<(&'static str, &'a [u8])>,
}

impl<'a> Event<'a> {
    /// News of the daemon itself.
    pub fn message(level: Level, message: &'a str) -> Self {
        Self { texts: vec![("message", message.as_bytes())], ..Self::new(level, "message") }
    }

    pub fn started(task: &Name, attempt: &Attempt) -> Self {
        Self::new(Level::Info, "started").of_attempt(task, attempt)
    }

    pub fn printed(task: &Name, attempt: &Attempt, line: &'a [u8]) -> Self {
        Self { texts: vec![("output", line)], ..Self::new(Level::Info, "output").of_attempt(task, attempt) }
    }

    pub fn ended(task: &Name, attempt: &Attempt, outcome: &'a Outcome) -> Self {
        let status = status_of(outcome);
        let level = match status {
            Status::Completed => Level::Info,
            Status::Skipped => Level::Warning,
            Status::Failed | Status::TimedOut => Level::Error,
        };
        let event = Self::new(level, status.key()).of_attempt(task, attempt);
        let event = event.with("seconds", seconds(micros(outcome.duration) / 1000 * 1000));
        let event = if outcome.reason.is_empty() { event } else { event.with("reason", outcome.reason.as_str()) };
        let texts = [("output", &outcome.output), ("trace", &outcome.trace)];
        let texts = texts.into_iter().filter_map(|(key, it)| Some((key, it.as_deref().filter(|it| !it.is_empty())?)));
        Self { texts: texts.collect(), ..event }
    }

    pub fn missed(task: &Name, id: &Id, span: &Span) -> Self {
        let event = Self::new(Level::Warning, "missed").of_entry(task, id);
        event.with("count", span.count).with("first", date(span.first)).with("last", date(span.last))
    }

    pub fn without_output(mut self) -> Self {
        self.texts.retain(|(key, _)| *key != "output");
        self
    }

    pub fn as_json(&self) -> String {
        let time = text::local_time(self.time, "%FT%T%.3f%:z");
        let head = [("time", time.into()), ("level", self.level.name().into()), ("event", self.name.into())];
        let mut record: Map<String, Value> = head.into_iter().map(|(key, value)| (key.into(), value)).collect();
        record.extend(self.fields.clone());
        record.extend(self.texts.iter().map(|&(key, bytes)| (key.into(), String::from_utf8_lossy(bytes).into())));
        text::json(&record.into()) + "\n"
    }

    pub fn as_text(&self) -> String {
        let (time, mut lines) = (date(self.time), String::new());
        for &(key, bytes) in &self.texts {
            let prefix = match key {
                "message" => format!("{time} {}", self.level.name()),
                // Live lines of several runs may mingle.
                _ if self.name == key => format!("{time} {key}{} |", self.words(|key| key == "task" || key == "id")),
                _ => format!("{time} {key}{} |", self.words(|key| key == "task")),
            };
            let bytes = if bytes.is_empty() && key == "output" { b"\n" } else { bytes };
            lines.extend(text::lines(bytes).iter().map(|line| format!("{prefix} {line}\n")));
        }
        let is_only_text = matches!(self.name, "message" | "output");
        if is_only_text { lines } else { lines + &format!("{time} {}{}\n", self.name, self.words(|_| true)) }
    }

    fn new(level: Level, name: &'static str) -> Self {
        Self { time: micros(Clock::Wall.now()), level, name, fields: Map::new(), texts: Vec::new() }
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(key.into(), value.into());
        self
    }

    fn of_entry(self, task: &Name, id: &Id) -> Self {
        let id = id.given().filter(|id| !id.is_empty()).map(String::from_utf8_lossy);
        id.into_iter().fold(self.with("task", task.to_string()), |event, id| event.with("id", id))
    }

    fn of_attempt(self, task: &Name, attempt: &Attempt) -> Self {
        self.of_entry(task, &attempt.id).with("due", date(attempt.due)).with("attempt", attempt.number)
    }

    fn words(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let wanted = self.fields.iter().filter(|(key, _)| is_wanted(key));
        wanted.map(|(key, value)| format!(" {key}={}", as_word(value))).collect()
    }
}

impl Level {
    fn name(self) -> &'static str {
        ["info", "warning", "error"][self as usize]
    }
}

fn date(time: Micros) -> String {
    text::local_time(time, "%FT%T%:z")
}

/// In quotes only if it needs them.
fn as_word(value: &Value) -> String {
    let is_plain = |text: &&str| text.chars().all(|letter| letter.is_alphanumeric() || "-_.:+/@".contains(letter));
    value.as_str().filter(is_plain).map_or_else(|| text::json(value), Into::into)
}
