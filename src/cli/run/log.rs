//! The daemon's log, on its standard output. Nothing here waits for whoever reads it.

use serde_json::{Map, Value, json};

use crate::cli::arguments::Format;
use crate::cli::text;
use crate::job::Outcome;
use crate::os::clock::Clock;
use crate::os::console::Console;
use crate::os::log_queue::LogQueue;
use crate::store::time::{micros, seconds};
use crate::store::{Attempt, Micros, Name, Status};
use crate::worker::status_of;

const TIME: &str = "%FT%T%:z";

pub struct Log {
    queue: LogQueue,
    format: Format,
}

#[derive(Clone, Copy)]
pub enum Level {
    Info,
    Warning,
    Error,
}

impl Level {
    fn name(self) -> &'static str {
        ["info", "warning", "error"][self as usize]
    }
}

impl Log {
    pub fn new(console: Console, format: Format) -> Self {
        let notice = move |count| {
            let lines = text::count(count, "line");
            news(format, Level::Warning, &format!("Dropped {lines} of this log, which was not read fast enough")).into()
        };
        Self { queue: LogQueue::new(move |lines| _ = console.print(lines), notice), format }
    }

    /// News of the daemon itself.
    pub fn say(&self, level: Level, message: &str) {
        self.print(news(self.format, level, message));
    }

    pub fn started(&self, task: &Name, attempt: &Attempt) {
        let fields = describe(task, attempt);
        self.print(match self.format {
            Format::Json => as_json(Level::Info, "started", fields.into()),
            Format::Text => as_text("started", &fields),
        });
    }

    pub fn ended(&self, task: &Name, attempt: &Attempt, outcome: &Outcome) {
        let status = status_of(outcome);
        let level = match status {
            Status::Completed => Level::Info,
            Status::Skipped => Level::Warning,
            Status::Failed | Status::TimedOut => Level::Error,
        };
        let mut fields = describe(task, attempt);
        fields.insert("seconds".into(), seconds(micros(outcome.duration) / 1000 * 1000).into());
        fields.extend((!outcome.reason.is_empty()).then(|| ("reason".into(), outcome.reason.as_str().into())));
        let printed = [("output", &outcome.output), ("trace", &outcome.trace)];
        let printed = printed.into_iter().filter_map(|(key, it)| Some((key, it.as_ref().filter(|it| !it.is_empty())?)));
        self.print(match self.format {
            Format::Json => {
                fields.extend(printed.map(|(key, bytes)| (key.into(), String::from_utf8_lossy(bytes).into())));
                as_json(level, text::status_key(status), fields.into())
            }
            Format::Text => {
                let prefix = |key| format!("{} {key} task={} | ", time(now()), as_word(&fields["task"]));
                let lines: String = printed.map(|(key, bytes)| as_lines(&prefix(key), bytes)).collect();
                lines + &as_text(text::status_key(status), &fields)
            }
        });
    }

    fn print(&self, text: String) {
        self.queue.push(text.into());
    }
}

fn news(format: Format, level: Level, message: &str) -> String {
    match format {
        Format::Json => as_json(level, "message", json!({ "message": message })),
        Format::Text => as_lines(&format!("{} {} ", time(now()), level.name()), message.as_bytes()),
    }
}

fn now() -> Micros {
    micros(Clock::Wall.now())
}

fn time(time: Micros) -> String {
    text::local_time(time, TIME)
}

fn describe(task: &Name, attempt: &Attempt) -> Map<String, Value> {
    let id = attempt.id.given().filter(|id| !id.is_empty()).map(|id| ("id", String::from_utf8_lossy(id).into()));
    let rest = [("due", time(attempt.due).into()), ("attempt", attempt.number.into())];
    [("task", task.to_string().into())].into_iter().chain(id).chain(rest).map(|(key, it)| (key.into(), it)).collect()
}

fn as_json(level: Level, event: &str, fields: Value) -> String {
    let time = text::local_time(now(), "%FT%T%.3f%:z");
    let mut record = json!({ "time": time, "level": level.name(), "event": event });
    fields.as_object().into_iter().flatten().for_each(|(key, value)| record[key] = value.clone());
    text::json(&record) + "\n"
}

fn as_text(event: &str, fields: &Map<String, Value>) -> String {
    let fields: String = fields.iter().map(|(key, value)| format!(" {key}={}", as_word(value))).collect();
    format!("{} {event}{fields}\n", time(now()))
}

/// In quotes only if it needs them.
fn as_word(value: &Value) -> String {
    let is_plain = |text: &&str| text.chars().all(|letter| letter.is_alphanumeric() || "-_.:+/@".contains(letter));
    value.as_str().filter(is_plain).map_or_else(|| text::json(value), Into::into)
}

fn as_lines(prefix: &str, bytes: &[u8]) -> String {
    text::lines(bytes).iter().map(|line| format!("{prefix}{line}\n")).collect()
}
