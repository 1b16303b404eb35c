//! What takes several calls to a store, and is the same for all of them.

use std::cmp::Reverse;

use super::presence::is_stuck;
use super::progress::Progress;
use crate::store::{KEPT_RECORDS, Name, Record, Result, Store, Summary};

#[derive(Clone, Debug, Default)]
pub struct TaskStatus {
    pub summary: Summary,
    /// It has a worker and work that could have been claimed for two leases, and no run in that time.
    pub is_stuck: bool,
}

impl TaskStatus {
    pub fn of(mut summary: Summary) -> Self {
        // A cron task's entry does not wait while it runs, but its next occurrence is known.
        if summary.running > 0 && summary.next.is_none() {
            summary.next = summary.cron.as_ref().and_then(|state| Progress::unpack(&state.progress)?.next);
        }
        Self { is_stuck: is_stuck(&summary), summary }
    }
}

impl dyn Store + '_ {
    /// Of one task, if it is known, or of all in the order of their names.
    pub fn status(&self, task: Option<&Name>) -> Result<Vec<(Name, TaskStatus)>> {
        let tasks = self.one_or_all(task)?;
        let summaries = self.summaries(&tasks).into_iter().collect::<Result<Vec<_>>>()?;
        Ok(tasks.into_iter().zip(summaries).filter_map(|(task, it)| Some((task, TaskStatus::of(it?)))).collect())
    }

    /// Of one task or of all. The last to end comes first.
    pub fn latest_runs(&self, task: Option<&Name>, limit: usize) -> Result<Vec<(Name, Record)>> {
        self.latest(task, limit, |name| self.history(name, limit.clamp(1, 2 * KEPT_RECORDS)))
    }

    /// The same, of those that have failed or timed out.
    pub fn latest_failures(&self, task: Option<&Name>, limit: usize) -> Result<Vec<(Name, Record)>> {
        let failures = |all: Vec<Record>| all.into_iter().filter(|record| record.ending.status.is_failure()).collect();
        self.latest(task, limit, |name| self.history(name, 2 * KEPT_RECORDS).map(failures))
    }

    fn latest(
        &self,
        task: Option<&Name>,
        limit: usize,
        read: impl Fn(&Name) -> Result<Vec<Record>>,
    ) -> Result<Vec<(Name, Record)>> {
        let mut runs = Vec::new();
        for name in self.one_or_all(task)? {
            runs.extend(read(&name)?.into_iter().map(|record| (name.clone(), record)));
            if task.is_none() {
                runs.sort_by_key(|(_, record)| Reverse(record.ending.ended_at()));
            }
            runs.truncate(limit);
        }
        Ok(runs)
    }

    /// In shares, so that other clients get their turn. One that fails again meanwhile stays so.
    pub fn retry_failed(&self, task: &Name) -> Result<usize> {
        Ok(self.retry_failed_while(task, || true)?.0)
    }

    /// Also says whether it got through them all.
    pub fn retry_failed_while(&self, task: &Name, may_go_on: impl Fn() -> bool) -> Result<(usize, bool)> {
        const SHARE: usize = 500;
        let (began, mut total) = (self.now(task)?, 0);
        loop {
            let count = self.revive(task, began, SHARE)?;
            total += count;
            if count < SHARE || !may_go_on() {
                return Ok((total, count < SHARE));
            }
        }
    }

    /// Cancels every entry, in shares, and says how many there were.
    pub fn clear(&self, task: &Name) -> Result<usize> {
        let mut total = 0;
        loop {
            let (count, has_more) = self.clear_some(task)?;
            total += count;
            if !has_more {
                return Ok(total);
            }
        }
    }

    pub(super) fn one_or_all(&self, task: Option<&Name>) -> Result<Vec<Name>> {
        let mut tasks = task.map_or_else(|| self.tasks(), |task| Ok(vec![task.clone()]))?;
        tasks.sort();
        Ok(tasks)
    }
}
