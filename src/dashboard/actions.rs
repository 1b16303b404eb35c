//! What a POST does. Each action leads to a page that says what it has done.

use std::time::{Duration, Instant};

use openssl::sha::Sha256;

use super::links::Link;
use super::notice::Notice;
use super::pages::Visit;
use super::problem::{Halt, Problem, Result};
use crate::schedule::{self, Calendars, Editor};
use crate::store::{EntryState, Name, Store, StoredEntry};

/// Retrying all stops after so long, before a proxy or PHP gives up on the request.
const LONGEST_RETRYING: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Trigger,
    Pause,
    Resume,
    RetryAll,
    Kill,
    Retry,
    Move,
    Cancel,
}

impl Action {
    pub fn named(page: &str) -> Option<Self> {
        Some(match page {
            "trigger" => Self::Trigger,
            "pause" => Self::Pause,
            "resume" => Self::Resume,
            "retry-all" => Self::RetryAll,
            "kill" => Self::Kill,
            "retry" => Self::Retry,
            "move" => Self::Move,
            "cancel" => Self::Cancel,
            _ => return None,
        })
    }

    pub fn perform<C: Calendars>(self, visit: &Visit, calendars: &C) -> std::result::Result<Link, Halt<C::Error>> {
        let (store, task) = (visit.site.store, visit.row()?.name);
        let notice = match self {
            Self::Trigger if schedule::trigger(store, &task)? => Notice::Triggered,
            Self::Trigger => Notice::NotTriggered,
            Self::Pause => store.set_paused(&task, true).map(|()| Notice::Paused)?,
            Self::Resume => store.set_paused(&task, false).map(|()| Notice::Resumed)?,
            Self::RetryAll => return Ok(retry_all(store, &task, visit.links.of_task("task", &task))?),
            Self::Kill => return Ok(kill(visit, &task)?),
            Self::Retry | Self::Move | Self::Cancel => return self.change_entry(visit, &task, calendars),
        };
        Ok(notice.on(visit.links.of_task("task", &task)))
    }

    fn change_entry<C: Calendars>(
        self,
        visit: &Visit,
        task: &Name,
        calendars: &C,
    ) -> std::result::Result<Link, Halt<C::Error>> {
        let (store, id) = (visit.site.store, &visit.entry_id()?);
        let editor = Editor { store, task, id, calendars };
        let is_as_seen = |entry: &StoredEntry| visit.fields.bytes("seen").is_none_or(|it| it == mark(entry).as_bytes());
        let notice = match store.entry(task, id)? {
            None => Notice::Gone,
            Some(entry) if !is_as_seen(&entry) => Notice::Changed,
            Some(entry) if self == Self::Retry && entry.state == EntryState::Running => Notice::Underway,
            _ if self == Self::Retry && editor.retry()? => Notice::Retried,
            _ if self == Self::Move && editor.move_to(visit.clock.parse(&visit.fields.text("time"))?)? => Notice::Moved,
            _ if self == Self::Cancel && store.cancel(task, id)? => Notice::Cancelled,
            _ => store.entry(task, id)?.map_or(Notice::Gone, |_| Notice::Changed),
        };
        Ok(notice.on(match (notice, visit.fields.bytes("after")) {
            (Notice::Moved | Notice::Changed | Notice::Underway, _) => visit.links.of_entry("entry", task, id),
            (_, Some(after)) => visit.links.of_entry("failed", task, id).with("after", after),
            (_, None) => visit.links.of_entry("task", task, id),
        }))
    }
}

/// Goes with a form, so that it acts only on the entry that its reader has seen.
pub fn mark(StoredEntry { entry, state, .. }: &StoredEntry) -> String {
    let mut hash = Sha256::new();
    hash.update(format!("{state:?} {:?}", (entry.time, entry.due, entry.failures, &entry.series)).as_bytes());
    hash.update(&entry.payload);
    hash.finish()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn retry_all(store: &dyn Store, task: &Name, back: Link) -> Result<Link> {
    let until = Instant::now() + LONGEST_RETRYING;
    let (count, is_done) = store.retry_failed_while(task, || Instant::now() < until)?;
    Ok(if is_done { Notice::RetriedAll } else { Notice::RetriedSome }.on(back).with_number("count", count))
}

fn kill(visit: &Visit, task: &Name) -> Result<Link> {
    let (store, wanted) = (visit.site.store, visit.wanted_run()?);
    // The lease tells it from a later run of the same entry.
    let lease = visit.fields.text("lease");
    let run = store.running(Some(task))?.into_iter().find(|run| run.lease == lease && run.attempt == wanted.attempt);
    let notice = match run {
        Some(run) if !run.can_be_killed => return Err(Problem::bad_request("Only a run in a child can be killed.")),
        Some(run) if store.mark_killed(task, &run.lease, &run.attempt.id)? => Notice::Killed,
        _ => Notice::Ended,
    };
    Ok(notice.on(visit.links.of_run("run", task, &wanted.attempt, wanted.started_at)))
}
