//! Reads entries, and writes those that repeat.

use super::link::{Link, NONE};
use super::records::{SeriesReply, pack_head, unpack_entry};
use super::scripts;
use crate::store::error::{Error, Result};
use crate::store::{EntryState, Id, Micros, Name, Page, Rewrite, StoredEntry, Swap, Touched};

/// Keeps a script to a few milliseconds.
const LONGEST_PAGE: usize = 500;

/// The id, record, series, state, place in that state, and last error.
type EntryReply = (Vec<u8>, Vec<u8>, SeriesReply, u8, Micros, Option<Vec<u8>>);

fn stored((id, record, series, state, place, error): EntryReply) -> StoredEntry {
    StoredEntry {
        cursor: [&[state][..], &place.0.to_be_bytes(), &id].concat(),
        entry: unpack_entry(id, &record, series),
        state: [EntryState::Waiting, EntryState::Running, EntryState::Failed][usize::from(state.min(2))],
        last_error: error.map(|error| String::from_utf8_lossy(&error).into_owned()),
    }
}

/// The place and the id.
fn read_cursor(cursor: &[u8], state: EntryState) -> Option<(i64, &[u8])> {
    let (place, id) = cursor.strip_prefix(&[state as u8])?.split_first_chunk()?;
    id.starts_with(b":").then_some((i64::from_be_bytes(*place), id))
}

pub fn touched(answer: u8) -> Touched {
    match answer {
        0 => Touched::Missing,
        1 => Touched::Changed,
        _ => Touched::Repeating,
    }
}

pub fn one(link: &Link, task: &Name, id: &Id) -> Result<Option<StoredEntry>> {
    let (_, mut found): (usize, Vec<EntryReply>) = link.run(&scripts::READ, task, &id.0)?;
    Ok(found.pop().map(stored))
}

pub fn page(link: &Link, task: &Name, state: EntryState, after: Option<&[u8]>, limit: usize) -> Result<Page> {
    let after = after.map(|cursor| read_cursor(cursor, state).ok_or(Error::Cursor)).transpose()?;
    let limit = limit.clamp(1, LONGEST_PAGE);
    if state == EntryState::Running {
        return running(link, task, after.map_or(&[], |(_, id)| id), limit);
    }
    let (is_last, found): (bool, Vec<EntryReply>) = link.run(&scripts::PAGE, task, (state as u8, limit, after))?;
    Ok(Page { entries: found.into_iter().map(stored).collect(), is_last })
}

/// By their ids, which no key has in order. They are only as many as the workers can hold.
fn running(link: &Link, task: &Name, after: &[u8], limit: usize) -> Result<Page> {
    let lists: Vec<Vec<Vec<u8>>> = link.run(&scripts::HELD, task, NONE)?;
    let mut ids: Vec<_> = lists.into_iter().flatten().filter(|id| id.starts_with(b":") && id[..] > *after).collect();
    ids.sort();
    let (mut entries, mut rest) = (Vec::new(), &ids[..]);
    while entries.is_empty() && !rest.is_empty() {
        let (count, found): (usize, Vec<EntryReply>) =
            link.run(&scripts::READ, task, &rest[..limit.min(rest.len())])?;
        entries.extend(found.into_iter().map(stored).filter(|entry| entry.state == EntryState::Running));
        rest = rest.get(count.max(1)..).unwrap_or_default();
    }
    Ok(Page { entries, is_last: rest.is_empty() })
}

pub fn swap(link: &Link, task: &Name, id: &Id, expected: Option<&StoredEntry>, new: &Rewrite) -> Result<Swap> {
    let kind = expected.map_or("none", |entry| if entry.series().is_some() { "series" } else { "plain" });
    let is_held = expected.is_some_and(|entry| entry.state == EntryState::Running);
    let old = expected.and_then(StoredEntry::series).cloned().unwrap_or_default();
    let expected = (kind, is_held, old.rule, old.progress);
    let new = (&new.series.rule, &new.series.progress, new.timing.map(pack_head).unwrap_or_default(), &new.payload);
    let (is_done, found): (bool, Option<EntryReply>) = link.run_adding(&scripts::SWAP, task, (&id.0, expected, new))?;
    Ok(if is_done { Swap::Done } else { Swap::Differs(found.map(stored).map(Box::new)) })
}
