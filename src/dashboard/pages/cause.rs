//! The failure behind a task's condition.

use super::visit::Visit;
use crate::dashboard::condition::Condition;
use crate::dashboard::links::Link;
use crate::dashboard::words;
use crate::store::{EntryState, Name};

/// Its gist, and the page that has the rest. `None` also if the store does not answer.
pub fn cause_of(visit: &Visit, task: &Name, condition: Condition) -> Option<(String, Link)> {
    let (store, links) = (visit.site.store, &visit.links);
    match condition {
        Condition::Failing | Condition::RunFailed => {
            let record = store.history(task, 1).ok()?.pop().filter(|record| record.ending.status.is_failure())?;
            Some((
                words::gist(&record.ending.reason?),
                links.of_run("run", task, &record.attempt, record.ending.started_at),
            ))
        }
        Condition::HasFailed => {
            let first = store.entries(task, EntryState::Failed, None, 1).ok()?.entries.pop()?;
            Some((words::gist(&first.last_error?), links.of_entry("entry", task, &first.entry.id)))
        }
        _ => None,
    }
}
