//! The suite's short forms of calls. All are for the rig's task, and must succeed.

use std::slice;

use super::rig::{LEASE, Rig};
use crate::store::*;

pub fn id(given: &str) -> Id {
    Id::new(given).unwrap()
}

pub fn name(given: &str) -> Name {
    Name::new(given).unwrap()
}

/// Its payload is its id.
pub fn new_entry(given: &str, time: Micros) -> NewEntry {
    NewEntry { id: id(given), time, payload: given.into() }
}

pub fn ids<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    entries.into_iter().map(|entry| String::from_utf8_lossy(entry.id.given().unwrap_or(b"cron")).into()).collect()
}

pub fn wait(time: Micros, failures: u32) -> Fate {
    Fate::Wait { time, failures, alone: false }
}

/// The first step of a lease.
pub fn settlement(claim: &Claim, fates: &[(&str, Fate)]) -> Settlement {
    let fates = fates.iter().map(|(given, fate)| (id(given), *fate)).collect();
    Settlement { lease: claim.lease.clone(), step: 1, fates, ..Settlement::default() }
}

pub fn series(rule: &str, progress: &str) -> StoredSeries {
    StoredSeries { rule: rule.into(), progress: progress.into() }
}

pub fn cron_definition(time: Micros) -> Definition {
    let cron = CronState { schedule: "UTC * * * * *".into(), since: time, ..CronState::default() };
    Definition { cron: Some(cron), entry: Some(CronEntry { time, failures: 0 }) }
}

impl Rig {
    pub fn state(&self) -> TaskState {
        self.store.read_tasks(slice::from_ref(&self.task)).remove(0).unwrap()
    }

    pub fn change_from(&self, state: &TaskState, new: Definition) -> bool {
        let (task, expected) = (self.task.clone(), state.definition.clone());
        let change = TaskChange { task, expected, expects_entry_held: state.is_entry_held, new };
        self.store.write_tasks(&[change]).remove(0).unwrap()
    }

    pub fn define_as(&self, new: Definition) {
        assert!(self.change_from(&self.state(), new));
    }

    /// Defines an ordinary task, with these entries due one after another.
    pub fn fill(&self, given: &[&str]) {
        self.define_as(Definition::default());
        let first = self.now() - Micros(given.len() as i64);
        given.iter().zip(0..).for_each(|(given, index)| self.set(given, first + Micros(index)));
    }

    pub fn set(&self, given: &str, time: Micros) {
        self.store.put(&self.task, &[new_entry(given, time)]).unwrap();
    }

    /// Makes a new repeating entry.
    pub fn set_series(&self, given: &str, time: Micros) {
        let timing = Some(Timing { time, due: time, failures: 0 });
        let new = Rewrite { series: series("rule", "first"), payload: Some(given.into()), timing };
        assert_eq!(self.store.swap(&self.task, &id(given), None, &new), Ok(Swap::Done));
    }

    pub fn find(&self, given: &str) -> Option<StoredEntry> {
        self.store.entry(&self.task, &id(given)).unwrap()
    }

    /// Its state, time, due time and failures.
    pub fn timing(&self, given: &str) -> (EntryState, Micros, Micros, u32) {
        let StoredEntry { entry, state, .. } = self.find(given).unwrap();
        (state, entry.time, entry.due, entry.failures)
    }

    /// All pages.
    pub fn list(&self, state: EntryState, limit: usize) -> Vec<StoredEntry> {
        let mut all: Vec<StoredEntry> = Vec::new();
        loop {
            let page = self.store.entries(&self.task, state, all.last().map(|last| &last.cursor[..]), limit).unwrap();
            assert!(page.entries.len() <= limit && (page.is_last || !page.entries.is_empty()));
            all.extend(page.entries);
            if page.is_last {
                return all;
            }
        }
    }

    pub fn listed_ids(&self, state: EntryState) -> Vec<String> {
        ids(self.list(state, 100).iter().map(|stored| &stored.entry))
    }

    pub fn look(&self, limit: usize) -> Look {
        self.claim(&self.new_lease(), limit, false)
    }

    pub fn take(&self, limit: usize) -> Claim {
        self.look(limit).claim.unwrap()
    }

    pub fn end(&self, claim: &Claim, fates: &[(&str, Fate)]) {
        assert!(self.settle(&settlement(claim, fates)));
    }

    /// Claims the earliest entry, and gives it a fate and an error.
    pub fn fail_next(&self, fate: Fate, error: &str) {
        let claim = self.take(1);
        let id = claim.entries[0].id.clone();
        let (fates, errors) = (vec![(id.clone(), fate)], vec![(id, error.into())]);
        assert!(self.settle(&Settlement { fates, errors, ..settlement(&claim, &[]) }));
    }

    pub fn tend(&self, claim: &Claim, length: Option<Micros>, note: Option<&[u8]>) -> Tended {
        let tending =
            Tending { task: self.task.clone(), lease: claim.lease.clone(), length, note: note.map(Vec::from) };
        self.store.tend(&[tending]).remove(0).unwrap()
    }

    pub fn live_leases(&self) -> Vec<Claim> {
        self.store.leases(slice::from_ref(&self.task)).remove(0).unwrap()
    }

    pub fn check_in_for(&self, worker: &str, length: Micros, note: &str) -> TaskState {
        let attendance = Attendance { task: self.task.clone(), note: note.into() };
        self.store.check_in(worker, length, &[attendance]).remove(0).unwrap()
    }

    pub fn outlook(&self) -> Outlook {
        self.store.peek(slice::from_ref(&self.task)).remove(0).unwrap()
    }

    pub fn let_lapse(&self) {
        self.advance(LEASE);
    }

    pub fn run_record(&self, given: &str, status: Status) -> Record {
        Record { attempt: Attempt { id: id(given), due: self.now(), number: 1 }, ending: self.ending(status) }
    }
}
