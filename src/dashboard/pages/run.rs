//! One run. It keeps its address when it ends and becomes a record.

use askama::Template;

use super::lists::{status_tone, status_word};
use super::visit::{Visit, WantedRun, render};
use crate::dashboard::actions::mark;
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::problem::{Problem, Result};
use crate::dashboard::words;
use crate::schedule::Running;
use crate::store::{Attempt, Ending, EntryState, KEPT_RECORDS, Micros, Name, StoredEntry};

/// A run's start is first known from its claim, and then from its worker, whose clock may be a little behind.
const SLACK: Micros = Micros::from_seconds(2);

#[derive(Template)]
#[template(path = "run.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    task: &'a Name,
    attempt: Attempt,
    run: Run,
    /// As it is now.
    entry: Option<StoredEntry>,
}

enum Run {
    Live(Running),
    Over(Ending),
}

pub fn run(visit: &mut Visit) -> Result<Response> {
    let (task, store) = (&visit.task()?, visit.site.store);
    let WantedRun { attempt, started_at } = visit.wanted_run()?;
    // In this order, so that a run that ends between the two calls is in one of them.
    let live = store.running(Some(task))?.into_iter().filter(|run| run.attempt == attempt).map(Run::Live);
    let over = store.history(task, 2 * KEPT_RECORDS)?.into_iter().filter(|record| record.attempt == attempt);
    let runs = over.map(|record| Run::Over(record.ending)).chain(live);
    let near = runs.filter(|run| run.started_at() >= started_at.saturating_sub(SLACK));
    let run = near.min_by_key(|run| run.started_at().0.abs_diff(started_at.0)).ok_or_else(not_kept)?;
    let entry = if attempt.id.given().is_some() { store.entry(task, &attempt.id)? } else { None };
    Ok(render(200, &Page { visit, task, attempt, run, entry }))
}

fn not_kept() -> Problem {
    let detail = format!(
        "History keeps a task's last {KEPT_RECORDS} runs, and {KEPT_RECORDS} failures besides. A run that ends well and \
         prints nothing is only counted, unless it had a child of its own."
    );
    Problem::new(404, "This run is over, and history has no record of it", detail)
}

impl Run {
    fn started_at(&self) -> Micros {
        match self {
            Self::Live(run) => run.started_at,
            Self::Over(ending) => ending.started_at,
        }
    }
}

impl Page<'_> {
    fn heading(&self) -> String {
        match self.attempt.id.given() {
            Some(_) => format!("Run of {}", words::id(&self.attempt.id)),
            None => format!("Run for {}", self.visit.clock.format(self.attempt.due, "%Y-%m-%d %H:%M:%S")),
        }
    }

    fn output(&self) -> Option<String> {
        let (Run::Live(Running { output, .. }) | Run::Over(Ending { output, .. })) = &self.run;
        output.as_ref().filter(|output| !output.is_empty()).map(words::block)
    }

    fn kill_link(&self, run: &Running) -> Link {
        self.visit.links.of_run("kill", self.task, &self.attempt, run.started_at).with("lease", &run.lease)
    }

    /// Only while the entry still owes what this run has failed at.
    fn retry_link(&self) -> Option<Link> {
        let has_failed = matches!(&self.run, Run::Over(ending) if ending.status.is_failure());
        let is_owed = |it: &&StoredEntry| it.state != EntryState::Running && it.entry.due == self.attempt.due;
        let stored = self.entry.as_ref().filter(is_owed).filter(|_| has_failed && self.visit.can_act())?;
        Some(self.visit.links.of_entry("retry", self.task, &self.attempt.id).with("seen", mark(stored)))
    }
}
