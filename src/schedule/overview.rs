//! What takes several calls to a store, and is the same for all of them.

use std::cmp::Reverse;

use super::progress::Progress;
use crate::store::{KEPT_RECORDS, Name, Record, Result, Store, Summary};

impl dyn Store {
    /// In the order of their names.
    pub fn status(&self) -> Result<Vec<(Name, Summary)>> {
        let mut status = Vec::new();
        for task in self.sorted_tasks()? {
            let Some(mut summary) = self.summary(&task)? else { continue };
            // A cron task's entry does not wait while it runs, but its next occurrence is known.
            if summary.running > 0 && summary.next.is_none() {
                summary.next = self.cron(&task)?.and_then(|state| Progress::unpack(&state.progress)?.next);
            }
            status.push((task, summary));
        }
        Ok(status)
    }

    /// Of one task or of all. The last to end comes first.
    pub fn latest_runs(&self, task: Option<&Name>, limit: usize) -> Result<Vec<(Name, Record)>> {
        let mut runs = Vec::new();
        for name in task.map_or_else(|| self.sorted_tasks(), |task| Ok(vec![task.clone()]))? {
            let records = self.history(&name, limit.clamp(1, 2 * KEPT_RECORDS))?;
            runs.extend(records.into_iter().map(|record| (name.clone(), record)));
            if task.is_none() {
                runs.sort_by_key(|(_, record)| Reverse(record.ending.ended_at()));
            }
            runs.truncate(limit);
        }
        Ok(runs)
    }

    /// In shares, so that other clients get their turn. One that fails again meanwhile stays so.
    pub fn retry_failed(&self, task: &Name) -> Result<usize> {
        const SHARE: usize = 500;
        let (began, mut total) = (self.now(task)?, 0);
        loop {
            let count = self.revive(task, began, SHARE)?;
            total += count;
            if count < SHARE {
                return Ok(total);
            }
        }
    }

    fn sorted_tasks(&self) -> Result<Vec<Name>> {
        let mut tasks = self.tasks()?;
        tasks.sort();
        Ok(tasks)
    }
}
