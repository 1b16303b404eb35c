//! What a client's calls mean for an entry that repeats.

use super::calendar::{Calendars, Period, Ruled, owed};
use super::policy::CatchUp;
use super::progress::Progress;
use super::repeating::{Edits, Rule};
use super::series::{Series, TOO_LATE};
use crate::store::{EntryState, Id, Micros, Name, Rewrite, Store, StoredEntry, Swap, Timing, Touched};

/// What `repeat()` asks for.
pub struct Repetition {
    /// The interval as ISO 8601 writes it, or the cron expression.
    pub every: String,
    pub from: Option<Micros>,
    pub catch_up: CatchUp,
    pub payload: Vec<u8>,
}

/// One entry of a store.
pub struct Editor<'a, C> {
    pub store: &'a dyn Store,
    pub task: &'a Name,
    pub id: &'a Id,
    pub calendars: &'a C,
}

impl<C: Calendars> Editor<'_, C> {
    /// `schedule` is given the time from which an interval counts. False, with nothing changed, if it
    /// has no occurrence left.
    pub fn repeat(&self, wanted: &Repetition, schedule: &dyn Fn(Micros) -> String) -> Ruled<bool, C> {
        let now = self.store.now(self.task)?;
        let text = schedule(wanted.from.unwrap_or(now));
        // Without a start, an interval is the same wherever it counts from. A cron expression is not
        // the same in another zone.
        let counts_from_start = text != schedule(Micros::MIN);
        let is_same = |rule: &Rule| {
            let has_text = || rule.periods.last().is_some_and(|period| period.schedule == text);
            match wanted.from {
                None if counts_from_start => rule.every == wanted.every,
                None => has_text(),
                from => from == rule.from && has_text(),
            }
        };
        self.edit(None, |entry, known| {
            let payload = Some(wanted.payload.clone());
            match known {
                Some((rule, series)) if is_same(&rule) => {
                    let series = Rule { catch_up: wanted.catch_up, ..rule }.stored(series.progress);
                    Ok(Some(Rewrite { series, payload, timing: None }))
                }
                known => {
                    let (rule, mut series) = self.new_rule(wanted, text.clone(), known, now)?;
                    series.look_ahead(self.calendars)?;
                    let waits_for_retry = series.progress.pending.iter().any(Option::is_some)
                        && entry.is_some_and(|entry| entry.state == EntryState::Failed);
                    let rewrite = |timing| Rewrite { series: rule.stored(series.progress), payload, timing };
                    Ok(timing(entry, &series, now).map(|timing| rewrite(Some(timing).filter(|_| !waits_for_retry))))
                }
            }
        })
    }

    /// False if there is no such entry.
    pub fn move_to(&self, time: Micros) -> Ruled<bool, C> {
        self.edit_if_repeating(
            || self.store.reschedule(self.task, self.id, time),
            |entry, mut rule, mut series| {
                (rule.edits.moves, rule.moved_to) = (rule.edits.moves.wrapping_add(1), time);
                rule.apply_move(&mut series, self.calendars)?;
                let timing = timing(Some(entry), &series, self.store.now(self.task)?);
                Ok(Some(Rewrite { series: rule.stored(series.progress), payload: None, timing }))
            },
        )
    }

    /// Makes it due now, for the same occurrence. False unless it is waiting or has failed.
    pub fn retry(&self) -> Ruled<bool, C> {
        self.edit_if_repeating(
            || self.store.hasten(self.task, self.id),
            |entry, rule, mut series| {
                if entry.state == EntryState::Running {
                    return Ok(None);
                }
                let now = self.store.now(self.task)?;
                series.single_out(self.calendars)?.into_iter().for_each(|coming| coming.time = coming.time.min(now));
                Ok(Some(Rewrite { series: rule.stored(series.progress), payload: None, timing: series.timing() }))
            },
        )
    }

    fn new_rule(
        &self,
        wanted: &Repetition,
        schedule: String,
        known: Option<(Rule, Series)>,
        now: Micros,
    ) -> Ruled<(Rule, Series), C> {
        let since = match wanted.from.map(|from| from.saturating_sub(Micros(1))) {
            Some(before) if before >= now - TOO_LATE => before,
            Some(_) if known.is_none() => now - TOO_LATE,
            _ => now,
        };
        let (mut edits, mut moved_to) = (Edits { edition: now, moves: 0 }, now);
        let (mut periods, mut progress) = (Vec::new(), Progress { cursor: Micros::MIN, ..Progress::default() });
        if let Some((rule, series)) = known {
            // A move may have taken the cursor into the future, where the new rule has yet to occur.
            progress.cursor = series.progress.cursor.min(now);
            edits.edition = now.max(rule.edits.edition + Micros(1));
            let mut owed_after = series.progress.cursor.max(now - TOO_LATE);
            if wanted.catch_up == CatchUp::All {
                (edits, owed_after, progress.pending) = (rule.edits, series.progress.cursor, series.progress.pending);
                // A run that is under way will store a progress to which the last move has yet to be applied.
                moved_to = rule.moved_to;
            }
            periods = owed(rule.periods, owed_after, since.min(now), self.calendars)?;
        }
        periods.push(Period::open_ended(schedule, since));
        let Repetition { every, from, catch_up, .. } = wanted;
        let rule = Rule { every: every.clone(), from: *from, catch_up: *catch_up, periods, edits, moved_to };
        let series = rule.series(progress);
        Ok((rule, series))
    }

    /// `plain` is the store's own call, which leaves a repeating entry alone.
    fn edit_if_repeating(
        &self,
        plain: impl Fn() -> crate::store::Result<Touched>,
        change: impl Fn(&StoredEntry, Rule, Series) -> Ruled<Option<Rewrite>, C>,
    ) -> Ruled<bool, C> {
        loop {
            match plain()? {
                Touched::Repeating => {}
                touched => return Ok(touched == Touched::Changed),
            }
            let mut repeats = false;
            let is_changed = self.edit(self.store.entry(self.task, self.id)?, |entry, known| {
                repeats = entry.is_some_and(|entry| entry.series().is_some());
                entry.zip(known).map_or(Ok(None), |(entry, (rule, series))| change(entry, rule, series))
            })?;
            if repeats {
                return Ok(is_changed);
            }
        }
    }

    /// Tries again whenever someone else has changed the entry meanwhile. False if `change` gives nothing.
    fn edit(
        &self,
        mut entry: Option<StoredEntry>,
        mut change: impl FnMut(Option<&StoredEntry>, Option<(Rule, Series)>) -> Ruled<Option<Rewrite>, C>,
    ) -> Ruled<bool, C> {
        loop {
            let stored = entry.as_ref().and_then(StoredEntry::series);
            let known = stored.map(|stored| Rule::read(stored, self.calendars)).transpose()?.flatten();
            let Some(rewrite) = change(entry.as_ref(), known)? else { return Ok(false) };
            match self.store.swap(self.task, self.id, entry.as_ref(), &rewrite)? {
                Swap::Done => return Ok(true),
                Swap::Differs(current) => entry = current.map(|current| *current),
            }
        }
    }
}

/// The run that is under way will write a progress of its own, so a worker has to look again after it.
fn timing(entry: Option<&StoredEntry>, series: &Series, now: Micros) -> Option<Timing> {
    let is_running = entry.is_some_and(|entry| entry.state == EntryState::Running && entry.series().is_some());
    series.timing().map(|timing| if is_running { Timing { time: timing.time.min(now), ..timing } } else { timing })
}
