//! What the slots of a task's counts stand for. This is a stored format, which docs/reference/scheduler.md describes.

use std::ops::Range;

use crate::store::time::MILLISECOND;
use crate::store::{Counted, Micros, Name, Result, Slot, Store};

/// The upper ends of a histogram's buckets, in milliseconds. One more bucket takes the rest.
pub const BOUNDS: [i64; 10] = [10, 100, 500, 1000, 5000, 15_000, 60_000, 300_000, 900_000, 3_600_000];
pub(super) const BUCKETS: usize = BOUNDS.len() + 1;
const BUCKET_SLOTS: Range<u32> = 1608..1608 + BUCKETS as u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    /// For a day.
    Minute,
    /// For a week.
    Hour,
}

/// The runs that ended in one period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    pub runs: i64,
    pub failures: i64,
    /// Of all runs together.
    pub duration: Micros,
    pub lateness: Micros,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Histogram {
    /// Each run is in just one.
    pub buckets: [i64; BUCKETS],
    pub milliseconds: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Histograms {
    pub duration: Histogram,
    pub lateness: Histogram,
}

impl Activity {
    pub fn sum(parts: &[Self]) -> Self {
        parts.iter().fold(Self::default(), |sum, part| Self {
            runs: sum.runs.saturating_add(part.runs),
            failures: sum.failures.saturating_add(part.failures),
            duration: sum.duration.saturating_add(part.duration),
            lateness: sum.lateness.saturating_add(part.lateness),
        })
    }
}

impl Grain {
    pub fn length(self) -> Micros {
        Micros::from_seconds(if self == Self::Minute { 60 } else { 3600 })
    }

    pub fn period_at(self, time: Micros) -> i64 {
        time.0.div_euclid(self.length().0)
    }

    pub(super) fn slot(self, period: i64, sums: [i64; 4]) -> Slot {
        Slot { number: self.number_of(period), period, sums }
    }

    fn slots(self) -> Range<u32> {
        if self == Self::Minute { 0..1440 } else { 1440..BUCKET_SLOTS.start }
    }

    fn number_of(self, period: i64) -> u32 {
        self.slots().start + period.rem_euclid(self.slots().len() as i64) as u32
    }
}

pub(super) fn bucket_of(length: Micros) -> usize {
    BOUNDS.iter().take_while(|&&bound| length > MILLISECOND * bound).count()
}

pub(super) fn bucket_slot(bucket: usize, sums: [i64; 4]) -> Slot {
    Slot { number: BUCKET_SLOTS.start + bucket as u32, period: 0, sums }
}

impl dyn Store + '_ {
    /// One for each period.
    pub fn activity(&self, task: &Counted, grain: Grain, periods: Range<i64>) -> Result<Vec<Activity>> {
        let mut found = vec![Activity::default(); periods.clone().count()];
        let (first, last) = (grain.number_of(periods.start), grain.number_of(periods.end - 1));
        let numbers = if (first..=last).count() == found.len() { first..last + 1 } else { grain.slots() };
        for slot in self.counts(std::slice::from_ref(task), numbers).remove(0)? {
            if periods.contains(&slot.period) {
                let [runs, failures, duration, lateness] = slot.sums;
                let [duration, lateness] = [duration, lateness].map(|it| Micros(it.saturating_mul(MILLISECOND.0)));
                found[(slot.period - periods.start) as usize] = Activity { runs, failures, duration, lateness };
            }
        }
        Ok(found)
    }

    pub fn histograms(&self, tasks: &[Name]) -> Result<Vec<Histograms>> {
        let tasks: Vec<Counted> = tasks.iter().cloned().map(Some).collect();
        self.counts(&tasks, BUCKET_SLOTS).into_iter().map(|slots| slots.map(histograms_of)).collect()
    }
}

fn histograms_of(slots: Vec<Slot>) -> Histograms {
    let mut both = Histograms::default();
    for Slot { number, sums, .. } in slots {
        for (index, histogram) in [&mut both.duration, &mut both.lateness].into_iter().enumerate() {
            histogram.buckets[(number - BUCKET_SLOTS.start) as usize] = sums[index];
            histogram.milliseconds = histogram.milliseconds.saturating_add(sums[index + 2]);
        }
    }
    both
}
