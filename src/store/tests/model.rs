//! Random calls on a few entries, against a model of the contract.

use std::collections::BTreeMap;

use super::rig::{Rig, on_each_store};
use super::steps::*;
use crate::store::EntryState::{Failed, Running, Waiting};
use crate::store::*;

const IDS: [&str; 5] = ["a", "ab", "b", "", "cron"];

#[derive(Default)]
struct Model {
    /// With whether each has failed.
    entries: BTreeMap<Id, (Entry, bool)>,
    /// With whether each has been set or cancelled since its claim.
    held: BTreeMap<Id, bool>,
    /// With the last step of each, and the entries that it still holds.
    leases: Vec<(Claim, u32)>,
}

impl Model {
    fn state(&self, id: &Id) -> Option<EntryState> {
        let has_failed = self.entries.get(id)?.1;
        Some(if self.held.contains_key(id) { Running } else { [Waiting, Failed][usize::from(has_failed)] })
    }

    fn replace(&mut self, id: &Id, entry: Option<Entry>) {
        self.held.entry(id.clone()).and_modify(|has_changed| *has_changed = true);
        match entry {
            Some(entry) => self.entries.insert(id.clone(), (entry, false)),
            None => self.entries.remove(id),
        };
    }

    fn change(&mut self, rig: &Rig) {
        let (store, task, id) = (&rig.store, &rig.task, id(IDS[rig.below(5) as usize]));
        let (time, payload) = (rig.now() + Micros(rig.below(1000) - 700), vec![rig.below(256) as u8]);
        let new = NewEntry { id: id.clone(), time, payload: payload.clone() };
        let fresh = Entry { id: id.clone(), time, due: time, payload, ..Entry::default() };
        let (old, state) = (self.entries.get(&id).map(|(entry, _)| entry.clone()), self.state(&id));
        let touched = |is_missing: bool| match &old {
            Some(old) if !is_missing => [Touched::Changed, Touched::Repeating][usize::from(old.series.is_some())],
            _ => Touched::Missing,
        };
        let entry = match rig.below(6) {
            0 => store.put(task, &[new]).map(|()| Some(fresh)).unwrap(),
            1 => {
                let waits = state == Some(Waiting) || state == Some(Running) && self.held[&id];
                assert_eq!(store.add(task, &new), Ok(!waits));
                Some(fresh).filter(|_| !waits)
            }
            2 => {
                assert_eq!(store.reschedule(task, &id, time), Ok(touched(false)));
                old.filter(|old| old.series.is_none()).map(|old| Entry { payload: old.payload, ..fresh })
            }
            3 => {
                assert_eq!(store.hasten(task, &id), Ok(touched(state == Some(Running))));
                old.filter(|old| old.series.is_none() && state != Some(Running)).map(|old| match state {
                    Some(Failed) => Entry { time: rig.now(), failures: 0, ..old },
                    _ => Entry { time: old.time.min(rig.now()), ..old },
                })
            }
            4 => {
                let series = series("rule", &time.0.to_string());
                let timing = Some(Timing { time, due: time, failures: 0 });
                let new = Rewrite { series: series.clone(), payload: Some(new.payload), timing };
                assert_eq!(store.swap(task, &id, store.entry(task, &id).unwrap().as_ref(), &new), Ok(Swap::Done));
                Some(Entry { series: Some(series), ..fresh })
            }
            _ => {
                assert_eq!(store.cancel(task, &id), Ok(old.is_some()));
                return self.replace(&id, None);
            }
        };
        entry.into_iter().for_each(|entry| self.replace(&id, Some(entry)));
    }

    fn claim(&mut self, rig: &Rig) {
        let limit = 1 + rig.below(3) as usize;
        let all = self.entries.values().map(|(entry, _)| entry);
        let mut due: Vec<_> =
            all.filter(|entry| self.state(&entry.id) == Some(Waiting) && entry.time <= rig.now()).collect();
        let claim = rig.look(limit).claim;
        // Entries that have the same time come in any order.
        let place = |id: &Id| claim.iter().flat_map(|claim| &claim.entries).position(|entry| entry.id == *id);
        due.sort_by_key(|entry| (entry.time, place(&entry.id).unwrap_or(limit)));
        assert_eq!(Vec::from_iter(claim.iter().flat_map(|claim| &claim.entries)), due[..limit.min(due.len())]);
        self.held.extend(claim.iter().flat_map(|claim| &claim.entries).map(|entry| (entry.id.clone(), false)));
        self.leases.extend(claim.map(|claim| (claim, 0)));
    }

    fn settle(&mut self, rig: &Rig) {
        let (mut claim, step) = self.leases.remove(rig.below(self.leases.len() as i64) as usize);
        let ended = claim.entries.split_off(rig.below(claim.entries.len() as i64) as usize);
        let retry = || wait(rig.now() + Micros(rig.below(300)), rig.below(3) as u32);
        let fate = |entry: Entry| (entry.id, [Fate::Remove, Fate::Fail, retry()][rig.below(3) as usize]);
        let fates: Vec<_> = ended.into_iter().map(fate).collect();
        assert!(rig.settle(&Settlement { step: step + 1, fates: fates.clone(), ..settlement(&claim, &[]) }));
        for (id, fate) in fates {
            match (self.held.remove(&id), fate, self.entries.get_mut(&id)) {
                (Some(false), Fate::Remove, _) => _ = self.entries.remove(&id),
                (Some(false), Fate::Fail, Some((_, has_failed))) => *has_failed = true,
                (Some(false), Fate::Wait { time, failures, .. }, Some((entry, _))) => {
                    (entry.time, entry.failures) = (time, failures);
                }
                _ => {}
            }
        }
        self.leases.extend((!claim.entries.is_empty()).then_some((claim, step + 1)));
    }

    fn check(&self, rig: &Rig) {
        let mut stored: Vec<_> = [Waiting, Running, Failed].into_iter().flat_map(|state| rig.list(state, 3)).collect();
        stored.sort_by_key(|stored| stored.entry.id.clone());
        let expected = self.entries.iter().map(|(id, (entry, _))| (entry.clone(), self.state(id).unwrap()));
        assert_eq!(
            Vec::from_iter(stored.into_iter().map(|stored| (stored.entry, stored.state))),
            Vec::from_iter(expected)
        );
        let count = |state| self.entries.keys().filter(|id| self.state(id) == Some(state)).count() as i64;
        let Summary { waiting, running, failed, .. } = rig.summary();
        assert_eq!([waiting, running, failed], [count(Waiting), self.held.len() as i64, count(Failed)]);
    }
}

#[test]
fn random_calls_do_what_the_model_does() {
    on_each_store(4, |rig| {
        let mut model = Model::default();
        rig.fill(&[]);
        for _ in 0..200 {
            match rig.below(8) {
                0 => rig.advance(Micros(rig.below(300))),
                1 | 2 => model.claim(rig),
                3 | 4 if !model.leases.is_empty() => model.settle(rig),
                _ => model.change(rig),
            }
            model.check(rig);
        }
    });
}
