//! `mexti entries`.

use serde_json::{Map, Value, json};

use super::app::App;
use super::arguments::{EntriesOptions, Format, State};
use super::failure::Result;
use super::text;
use crate::schedule::every_of;
use crate::store::packed::{DEEPEST_PAYLOAD, Item, Reader};
use crate::store::time::seconds;
use crate::store::{EntryState, Name, StoredEntry};

const PAGE: usize = 500;

/// So many characters of a payload are shown as text.
const LONGEST_PAYLOAD: usize = 200;

pub fn entries(app: &App, EntriesOptions { task, state, limit, format }: &EntriesOptions) -> Result<String> {
    let task = app.find(&task.task)?;
    let name = app.with_entries(&task)?;
    let (state, word) = match state {
        State::Waiting => (EntryState::Waiting, "waiting"),
        State::Running => (EntryState::Running, "running"),
        State::Failed => (EntryState::Failed, "failed"),
    };
    let show = |entry: &StoredEntry| match format {
        Format::Text => as_text(entry),
        Format::Json => text::json(&as_json(&task, entry)),
    };
    let (shown, has_more) = read(app, &task, state, *limit as usize, show)?;
    Ok(match format {
        Format::Json => format!("[{}]\n", shown.join(",")),
        Format::Text if shown.is_empty() => format!("{name} has no {word} entries.\n"),
        Format::Text if has_more => shown.concat() + "There are more, which a higher --limit shows.\n",
        Format::Text => shown.concat(),
    })
}

/// Also says whether there are more.
fn read(
    app: &App,
    task: &Name,
    state: EntryState,
    limit: usize,
    show: impl Fn(&StoredEntry) -> String,
) -> Result<(Vec<String>, bool)> {
    let (store, mut shown, mut after) = (app.scheduler.store()?, Vec::new(), None);
    loop {
        let mut page = store.entries(task, state, after.as_deref(), PAGE.min(limit + 1 - shown.len()))?;
        shown.extend(page.entries.iter().map(&show));
        after = page.entries.pop().map(|last| last.cursor).or(after);
        if page.is_last || shown.len() > limit {
            let has_more = shown.drain(limit.min(shown.len())..).count() > 0;
            return Ok((shown, has_more));
        }
    }
}

/// The same as a `mexti\Entry` has.
fn as_json(task: &Name, stored @ StoredEntry { entry, state, last_error, .. }: &StoredEntry) -> Value {
    json!({
        "task": task.to_string(),
        "id": entry.id.given().map(String::from_utf8_lossy),
        "payload": payload(&entry.payload),
        "state": format!("{state:?}"),
        "due": seconds(entry.due),
        "nextAttempt": (*state == EntryState::Waiting).then(|| seconds(entry.time)),
        "failures": stored.failures(),
        "lastError": last_error,
        "every": every_of(stored),
    })
}

fn as_text(stored @ StoredEntry { entry, state, last_error, .. }: &StoredEntry) -> String {
    let id = String::from_utf8_lossy(entry.id.given().unwrap_or_default());
    let mut line = format!("{}  {}", text::date(entry.due), text::json(&id.into()));
    line.extend(every_of(stored).map(|every| format!("  every {}", text::printable(every))));
    line.extend((stored.failures() > 0).then(|| format!("  {}", text::count(stored.failures() as usize, "failure"))));
    let is_put_off = *state == EntryState::Waiting && entry.time != entry.due;
    line.extend(is_put_off.then(|| format!("  next attempt {}", text::date(entry.time))));

    let payload = match payload(&entry.payload) {
        None => Some("The payload is damaged".into()),
        Some(Value::Null) => None,
        Some(payload) => Some(text::cut(&text::json(&payload), LONGEST_PAYLOAD)),
    };
    let error = text::lines(last_error.as_deref().unwrap_or_default().as_bytes());
    text::with_details(line, payload.into_iter().chain(error))
}

/// `None` if it is damaged.
fn payload(bytes: &[u8]) -> Option<Value> {
    let mut reader = Reader(bytes);
    value(&mut reader, 0).filter(|_| reader.0.is_empty())
}

fn value(reader: &mut Reader, depth: usize) -> Option<Value> {
    Some(match reader.item()? {
        Item::Null => Value::Null,
        Item::Bool(bool) => bool.into(),
        Item::Int(int) => int.into(),
        Item::Float(float) if float.is_finite() => float.into(),
        Item::Float(float) => float.to_string().to_uppercase().into(),
        Item::Bytes(bytes) => String::from_utf8_lossy(bytes).into(),
        Item::List(_) | Item::Map(_) if depth == DEEPEST_PAYLOAD => return None,
        Item::List(count) => (0..count).map(|_| value(reader, depth + 1)).collect::<Option<_>>()?,
        Item::Map(count) => {
            (0..count).map(|_| Some((key(reader)?, value(reader, depth + 1)?))).collect::<Option<Map<_, _>>>()?.into()
        }
    })
}

fn key(reader: &mut Reader) -> Option<String> {
    match reader.item()? {
        Item::Int(int) => Some(int.to_string()),
        Item::Bytes(bytes) => Some(String::from_utf8_lossy(bytes).into()),
        _ => None,
    }
}
