//! Text, times and numbers, as they may reach a terminal.

use chrono::{DateTime, FixedOffset};

use crate::os::local_time;
use crate::store::{Attempt, Id, Micros, Name, Status};
use crate::text::is_control;
pub use crate::text::{lines, printable};

/// So much of the end of a run's output is shown: lines, and characters of each.
const LINES_SHOWN: usize = 10;
const LONGEST_LINE: usize = 500;

/// What a user has typed, in quotes and cut to a length that fits a message.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", cut(&printable(bytes), 60))
}

pub fn cut(text: &str, letters: usize) -> String {
    format!("{text:.letters$}{}", if text.chars().nth(letters).is_some() { "..." } else { "" })
}

/// What follows a task's name. A cron task's id is not worth a word.
pub fn for_id(id: &Id) -> String {
    id.given().map(|id| format!(" for {}", quoted(id))).unwrap_or_default()
}

/// The line that tells of a run. `what` is how it stands.
pub fn run(task: &Name, attempt: &Attempt, started_at: Micros, what: &str) -> String {
    let (started, due) = (date(started_at), date(attempt.due));
    let mut line = format!("{started}  {}{}  {what}", printable(task.bytes()), for_id(&attempt.id));
    line.extend((attempt.number > 1).then(|| format!(", attempt {}", attempt.number)));
    line.extend((due != started).then(|| format!(", due {due}")));
    line
}

pub fn with_details(line: String, details: impl IntoIterator<Item = String>) -> String {
    details.into_iter().fold(line + "\n", |text, detail| format!("{text}    {detail}\n"))
}

pub fn end_of(output: &[u8]) -> Vec<String> {
    let mut lines = lines(output);
    let left_out = lines.drain(..lines.len().saturating_sub(LINES_SHOWN)).count();
    let shorten = |line: String| match line.char_indices().nth_back(LONGEST_LINE - 1) {
        Some((start @ 1.., _)) => format!("| ...{}", &line[start..]),
        _ => format!("| {line}"),
    };
    let mark = (left_out > 0).then(|| format!("({} in --format json)", count(left_out, "earlier line")));
    mark.into_iter().chain(lines.into_iter().map(shorten)).collect()
}

/// On one line. JSON itself has only the first 32 control characters escaped.
pub fn json(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for letter in value.to_string().chars() {
        if is_control(letter) { text += &format!("\\u{:04x}", u32::from(letter)) } else { text.push(letter) }
    }
    text
}

/// "1 error", "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn status_words(status: Status) -> String {
    status.key().replace('_', " ")
}

/// In the system's zone, with a format of `strftime()`.
pub fn local_time(time: Micros, format: &str) -> String {
    let offset = FixedOffset::east_opt(local_time::offset_at(time.whole_seconds()) as i32);
    let local = DateTime::from_timestamp_micros(time.0).zip(offset).map(|(date, offset)| date.with_timezone(&offset));
    local.map_or(format!("@{}", time.whole_seconds()), |date| date.format(format).to_string())
}

pub fn date(time: Micros) -> String {
    local_time(time, "%F %T")
}

/// "45s", "12m", "30h" or "9d", rounded down.
pub fn rough_length(length: Micros) -> String {
    match length.whole_seconds().max(0) {
        seconds @ ..120 => format!("{seconds}s"),
        seconds @ ..7200 => format!("{}m", seconds / 60),
        seconds @ ..172_800 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}

/// The first bytes of its SHA-256, in hexadecimal. Names made with it are stored, so it never changes.
pub fn digest(bytes: &[u8], length: usize) -> String {
    openssl::sha::sha256(bytes)[..length].iter().map(|byte| format!("{byte:02x}")).collect()
}
