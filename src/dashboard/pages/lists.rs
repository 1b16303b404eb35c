//! The tables of runs and of entries, which several pages have.

use askama::Template;
use askama::filters::HtmlSafe;

use super::visit::Visit;
use crate::dashboard::actions::mark;
use crate::dashboard::links::Link;
use crate::dashboard::rows::{Kind, Row};
use crate::dashboard::words;
use crate::schedule::every_of;
use crate::store::{EntryState, Name, Record, Status, StoredEntry};

#[derive(Template)]
#[template(path = "run_list.html")]
pub struct RunList<'a> {
    pub visit: &'a Visit<'a>,
    pub task: &'a Name,
    pub records: Vec<Record>,
}

#[derive(Template)]
#[template(path = "entry_list.html")]
pub struct EntryList<'a> {
    pub visit: &'a Visit<'a>,
    pub task: &'a Name,
    pub state: EntryState,
    pub entries: Vec<StoredEntry>,
    /// On a page of the whole list, its cursor. A retry leads back there.
    pub after: Option<&'a [u8]>,
}

impl HtmlSafe for RunList<'_> {}
impl HtmlSafe for EntryList<'_> {}

impl RunList<'_> {
    fn has_ids(&self) -> bool {
        self.records.iter().any(|record| record.attempt.id.given().is_some())
    }

    fn link(&self, record: &Record) -> Link {
        self.visit.links.of_run("run", self.task, &record.attempt, record.ending.started_at)
    }
}

impl EntryList<'_> {
    fn retry_link(&self, stored: &StoredEntry) -> Link {
        let link = self.visit.links.of_entry("retry", self.task, &stored.entry.id);
        link.with("seen", mark(stored)).with_some("after", self.after)
    }
}

pub fn status_word(status: &Status) -> &'static str {
    ["Completed", "Skipped", "Failed", "Timed out"][*status as usize]
}

pub fn status_tone(status: &Status) -> &'static str {
    ["good", "quiet", "bad", "bad"][*status as usize]
}

/// The expression, and its zone unless that is the page's.
pub fn schedule_of(row: &Row, visit: &Visit) -> Option<(String, String)> {
    let (zone, expression) = match row.kind {
        Kind::AtStart => ("", "@reboot"),
        _ => row.schedule.as_ref()?.split_once(' ')?,
    };
    Some((words::block(expression), words::block(if zone == visit.clock.zone_name { "" } else { zone })))
}
