//! A worker's runs, counted in memory and written now and then, so that counting costs a run no call to the store.

use std::collections::BTreeMap;
use std::mem;

use parking_lot::Mutex;

use super::slots::{BUCKETS, Grain, bucket_of, bucket_slot};
use crate::os::Nanos;
use crate::store::time::MILLISECOND;
use crate::store::{Counted, Ending, Micros, Name, Slot, Store};

/// A run that is later counts as so late. An entry that is set for 1970 would soon overflow a sum.
const LATEST: Micros = Micros::from_seconds(86_400);

/// As a slot has them, but with microseconds.
type Sums = [i64; 4];

/// Of some runs of one task.
#[derive(Default)]
pub struct Counts {
    /// By the minute in which they ended, and in order as a rule.
    minutes: Vec<(i64, Sums)>,
    buckets: [Sums; BUCKETS],
}

impl Counts {
    /// `time` is when the run could have begun.
    pub(super) fn add(&mut self, ending: &Ending, time: Micros) {
        let duration = ending.duration.max(Micros::ZERO);
        let lateness = ending.started_at.saturating_sub(time).clamp(Micros::ZERO, LATEST);
        let minute = Grain::Minute.period_at(ending.ended_at());
        let sums = [1, ending.status.is_failure().into(), duration.0, lateness.0];
        match self.minutes.last_mut() {
            Some((last, known)) if *last == minute => add(known, sums),
            _ => self.minutes.push((minute, sums)),
        }
        add(&mut self.buckets[bucket_of(duration)], [1, 0, duration.0, 0]);
        add(&mut self.buckets[bucket_of(lateness)], [0, 1, 0, lateness.0]);
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        let in_time = self.minutes.iter().flat_map(|&(minute, sums)| {
            [Grain::Minute, Grain::Hour].map(|grain| grain.slot(grain.period_at(Grain::Minute.length() * minute), sums))
        });
        let buckets = self.buckets.iter().enumerate().filter(|(_, sums)| **sums != [0; 4]);
        in_time.chain(buckets.map(|(bucket, &sums)| bucket_slot(bucket, sums)))
    }
}

/// What a worker has yet to write. Any thread may use it. It grows no larger than what the store keeps.
#[derive(Default)]
pub struct Tally(Mutex<BTreeMap<Counted, BTreeMap<u32, Slot>>>);

impl Tally {
    /// Between two writes.
    pub const INTERVAL: Nanos = Nanos::from_seconds(5);

    pub fn add(&self, task: &Name, counts: Counts) {
        if !counts.minutes.is_empty() {
            self.merge(Some(task.clone()), counts.slots());
            self.merge(None, counts.slots());
        }
    }

    /// What the store does not confirm is kept for the next time. So if only the answer was lost, it counts twice.
    pub fn write(&self, store: &dyn Store) {
        let taken = mem::take(&mut *self.0.lock());
        if taken.is_empty() {
            return;
        }
        let stored =
            |(task, slots): (&Counted, &BTreeMap<u32, Slot>)| (task.clone(), slots.values().map(rounded).collect());
        let results = store.add_counts(&taken.iter().map(stored).collect::<Vec<_>>());
        for ((task, slots), _) in taken.into_iter().zip(results).filter(|(_, result)| result.is_err()) {
            self.merge(task, slots.into_values());
        }
    }

    fn merge(&self, task: Counted, slots: impl Iterator<Item = Slot>) {
        let mut all = self.0.lock();
        let known = all.entry(task).or_default();
        for slot in slots {
            match known.get_mut(&slot.number) {
                Some(known) if known.period == slot.period => add(&mut known.sums, slot.sums),
                _ => _ = known.insert(slot.number, slot),
            }
        }
    }
}

fn add(sums: &mut Sums, more: Sums) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum = sum.saturating_add(more));
}

fn rounded(slot: &Slot) -> Slot {
    let millis = |micros: i64| micros.saturating_add(MILLISECOND.0 / 2) / MILLISECOND.0;
    let [first, second, duration, lateness] = slot.sums;
    Slot { sums: [first, second, millis(duration), millis(lateness)], ..*slot }
}
