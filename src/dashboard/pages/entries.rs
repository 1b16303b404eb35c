//! A task's waiting or failed entries, a page at a time.

use askama::Template;

use super::lists::EntryList;
use super::visit::{Visit, render};
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::problem::Result;
use crate::dashboard::rows::Row;
use crate::dashboard::words::Amount;
use crate::store::EntryState;

const ON_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "entries.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    row: &'a Row,
    heading: &'static str,
    total: Amount,
    list: EntryList<'a>,
    first: Option<Link>,
    next: Option<Link>,
}

pub fn entries(visit: &mut Visit, state: EntryState) -> Result<Response> {
    let row = &visit.row()?;
    visit.clock.now = row.summary.now;
    let (name, heading, total) = match state {
        EntryState::Failed => ("failed", "Failed entries", row.failed()),
        _ => ("waiting", "Waiting entries", row.waiting()),
    };
    let (task, after) = (&row.name, visit.fields.bytes("after").filter(|cursor| !cursor.is_empty()));
    let (page, link) = (visit.site.store.entries(task, state, after, ON_PAGE)?, visit.links.of_task(name, task));
    let next = page.entries.last().filter(|_| !page.is_last).map(|last| link.clone().with("after", &last.cursor));
    let list = EntryList { visit, task, state, entries: page.entries, after: Some(after.unwrap_or_default()) };
    Ok(render(200, &Page { visit, row, heading, total, list, first: after.map(|_| link), next }))
}
