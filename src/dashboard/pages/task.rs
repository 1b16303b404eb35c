//! One task: how it is doing, and what can be done about it.

use askama::Template;

use super::cause::cause_of;
use super::lists::{EntryList, RunList, schedule_of};
use super::visit::{Visit, render};
use crate::dashboard::chart::{Charts, Window};
use crate::dashboard::condition::Condition;
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::problem::Result;
use crate::dashboard::rows::{Kind, Row};
use crate::dashboard::words;
use crate::schedule::Running;
use crate::store::{EntryState, Status};

/// Of each list. The rest is on a page of its own.
const SHOWN: usize = 10;
const RUNNING_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "task.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    row: &'a Row,
    condition: Condition,
    cause: Option<(String, Link)>,
    charts: Charts,
    running: Vec<Running>,
    failed: EntryList<'a>,
    waiting: EntryList<'a>,
    runs: RunList<'a>,
}

pub fn task(visit: &mut Visit, row: Row) -> Result<Response> {
    visit.clock.now = row.summary.now;
    let (visit, store, task) = (&*visit, visit.site.store, &row.name);
    let list = |state| {
        let entries = store.entries(task, state, None, SHOWN)?.entries;
        Result::Ok(EntryList { visit, task, state, entries, after: None })
    };
    let (condition, window) = (Condition::of(&row), Window::named(&visit.fields.text("last")));
    let page = Page {
        visit,
        row: &row,
        condition,
        // The failed entries have a list here.
        cause: Some(condition).filter(|&it| it != Condition::HasFailed).and_then(|it| cause_of(visit, task, it)),
        charts: Charts::read(store, &Some(task.clone()), window, &visit.clock, visit.links.of_task("task", task))?,
        running: store.running(Some(task))?.into_iter().take(RUNNING_SHOWN).collect(),
        failed: list(EntryState::Failed)?,
        waiting: list(EntryState::Waiting)?,
        runs: RunList { visit, task, records: store.history(task, SHOWN)? },
    };
    Ok(render(200, &page))
}

impl Page<'_> {
    fn link(&self, page: &str) -> Link {
        self.visit.links.of_task(page, &self.row.name)
    }

    fn run_link(&self, run: &Running) -> Link {
        self.visit.links.of_run("run", &run.task, &run.attempt, run.started_at)
    }

    /// Those that are not zero.
    fn totals(&self) -> String {
        let total = |status: Status| self.row.summary.totals[status as usize];
        let parts = [
            (total(Status::Completed), "completed"),
            (total(Status::Failed), "failed"),
            (total(Status::TimedOut), "timed out"),
            (total(Status::Skipped), "skipped"),
            (self.row.summary.missed, "missed"),
        ];
        let parts: Vec<_> = parts.iter().filter(|it| it.0 > 0).map(|it| words::count(it.0, it.1, it.1)).collect();
        if parts.is_empty() { "none yet".into() } else { parts.join(", ") }
    }
}
