//! The series of a repeating entry, and how it is stored with that.
//!
//! Clients write the rule and workers the progress, so that neither undoes the other during a run.

use serde::{Deserialize, Serialize};

use super::calendar::{Calendars, Period, Ruled};
use super::encoding::{decode, encode};
use super::policy::CatchUp;
use super::progress::{Pending, Progress};
use super::series::Series;
use crate::store::{Micros, StoredEntry, StoredSeries};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rule {
    /// The interval as ISO 8601 writes it, or the cron expression.
    pub every: String,
    pub from: Option<Micros>,
    pub catch_up: CatchUp,
    /// As [`Series::periods`].
    pub periods: Vec<Period>,
    pub edits: Edits,
    /// Where the coming occurrence was last moved to.
    pub moved_to: Micros,
}

/// Tells whether a progress was made under the rule as it is now.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Edits {
    /// Changes whenever the retries of earlier occurrences are to be dropped.
    pub edition: Micros,
    pub moves: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    progress: Progress,
    seen: Edits,
}

impl Rule {
    /// `None` if it is damaged.
    pub fn read<C: Calendars>(stored: &StoredSeries, calendars: &C) -> Ruled<Option<(Self, Series)>, C> {
        let (Some(rule), Some(StoredProgress { mut progress, mut seen })) =
            (decode::<Self>(&stored.rule), decode(&stored.progress))
        else {
            return Ok(None);
        };
        if seen.edition != rule.edits.edition {
            (progress, seen) = (Progress { cursor: progress.cursor, ..Progress::default() }, Edits::default());
        }
        let mut series = rule.series(progress);
        if seen.moves != rule.edits.moves {
            rule.apply_move(&mut series, calendars)?;
        }
        Ok(Some((rule, series)))
    }

    pub fn series(&self, progress: Progress) -> Series {
        let periods = self.periods.clone();
        Series { periods, catch_up: self.catch_up, delay: Micros::ZERO, doubted_until: None, progress }
    }

    pub fn apply_move<C: Calendars>(&self, series: &mut Series, calendars: &C) -> Ruled<(), C> {
        series.single_out(calendars)?.into_iter().for_each(|coming| *coming = Pending::first(self.moved_to));
        Ok(())
    }

    pub fn stored(&self, progress: Progress) -> StoredSeries {
        StoredSeries { rule: encode(self), progress: self.edits.pack(progress) }
    }
}

impl Edits {
    pub fn pack(self, progress: Progress) -> Vec<u8> {
        encode(&StoredProgress { progress, seen: self })
    }
}

/// How it repeats, for people. `None` if it does not, or its rule can't be read.
pub fn every_of(entry: &StoredEntry) -> Option<String> {
    decode::<Rule>(&entry.series()?.rule).map(|rule| rule.every)
}
