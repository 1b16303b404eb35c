//! One entry, and finding it by its id.

use askama::Template;
use percent_encoding::percent_decode;

use super::lists::RunList;
use super::visit::{Visit, render};
use crate::dashboard::actions::mark;
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::payload::Payload;
use crate::dashboard::problem::{Problem, Result};
use crate::dashboard::words;
use crate::schedule::every_of;
use crate::store::{EntryState, Id, KEPT_RECORDS, Name, StoredEntry};

/// Of a payload's text, unless the reader asks for all.
const FIRST_SHOWN: usize = 16 << 10;

#[derive(Template)]
#[template(path = "entry.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    task: &'a Name,
    id: &'a Id,
    /// `None` once it has run or been cancelled.
    found: Option<(StoredEntry, Payload)>,
    is_whole: bool,
    live: Option<Link>,
    runs: RunList<'a>,
}

pub fn entry(visit: &mut Visit) -> Result<Response> {
    let (task, id, store) = (&visit.task()?, &visit.entry_id()?, visit.site.store);
    let is_whole = visit.fields.bytes("whole").is_some();
    let found = store.entry(task, id)?.map(|stored| {
        let payload = Payload::new(&stored.entry.payload, if is_whole { usize::MAX } else { FIRST_SHOWN });
        (stored, payload)
    });
    let live = store.running(Some(task))?.into_iter().find(|run| run.attempt.id == *id);
    let live = live.map(|run| visit.links.of_run("run", task, &run.attempt, run.started_at));
    let mut records = store.history(task, 2 * KEPT_RECORDS)?;
    records.retain(|record| record.attempt.id == *id);
    let status = if found.is_some() { 200 } else { 404 };
    Ok(render(status, &Page { visit, task, id, found, is_whole, live, runs: RunList { visit, task, records } }))
}

/// The id may have been pasted with spaces around it, or with the escapes that a page shows.
pub fn find(visit: &Visit) -> Result<Response> {
    let [task, typed] = ["in", "id"].map(|name| visit.fields.bytes(name).unwrap_or_default());
    let task = Name::new(percent_decode(task).collect::<Vec<_>>());
    let task = task.ok_or_else(|| Problem::bad_request("The address names no task."))?;
    let spellings = [typed.into(), typed.trim_ascii().into(), words::unescaped(typed.trim_ascii())];
    let mut wanted = Id::new(&spellings[1]);
    for id in spellings.iter().filter_map(Id::new) {
        if visit.site.store.entry(&task, &id)?.is_some() {
            wanted = Some(id);
            break;
        }
    }
    let id = wanted.ok_or_else(|| Problem::bad_request("No id is so long."))?;
    Ok(Response::redirect(visit.links.of_entry("entry", &task, &id).to_string()))
}

impl Page<'_> {
    fn link(&self, page: &str) -> Link {
        self.visit.links.of_entry(page, self.task, self.id)
    }

    fn action(&self, page: &str, stored: &StoredEntry) -> Link {
        self.link(page).with("seen", mark(stored))
    }

    fn size(&self, stored: &StoredEntry) -> String {
        words::count(stored.entry.payload.len() as i64, "byte", "bytes")
    }

    /// With its trace, for as long as history has that run.
    fn last_error(&self, stored: &StoredEntry) -> Option<String> {
        let kept = stored.last_error.as_ref()?;
        let mut endings = self.runs.records.iter().map(|record| &record.ending);
        let ending = endings.find(|ending| ending.reason.as_ref().is_some_and(|reason| reason.starts_with(kept)));
        let fuller = ending.and_then(|it| it.trace.as_deref().or(it.reason.as_ref().map(String::as_bytes)));
        Some(words::block(fuller.unwrap_or(kept.as_bytes())))
    }

    /// For the field in which a new time is chosen.
    fn suggested_time(&self, stored: &StoredEntry) -> String {
        self.visit.clock.format(stored.entry.time.max(self.visit.clock.now), "%FT%T")
    }
}
