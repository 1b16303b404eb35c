//! All the runs of a task that history has kept.

use askama::Template;

use super::lists::RunList;
use super::visit::{Visit, render};
use crate::dashboard::http::Response;
use crate::dashboard::problem::Result;
use crate::dashboard::words;
use crate::store::KEPT_RECORDS;

#[derive(Template)]
#[template(path = "history.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    only_failures: bool,
    runs: RunList<'a>,
}

pub fn history(visit: &mut Visit) -> Result<Response> {
    let (task, only_failures) = (&visit.task()?, visit.fields.text("only") == "failures");
    let mut records = visit.site.store.history(task, 2 * KEPT_RECORDS)?;
    records.retain(|record| !only_failures || record.ending.status.is_failure());
    Ok(render(200, &Page { visit, only_failures, runs: RunList { visit, task, records } }))
}
