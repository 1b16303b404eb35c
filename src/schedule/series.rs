//! The rules for what repeats, be it a cron task or an entry: catching up, skipping and retries.
//!
//! Its entry's time only says when to look at it. What runs then is decided here.

use std::ops::Range;

use super::calendar::{Calendars, Period, Ruled, Span, Timeline};
use super::policy::CatchUp;
use super::progress::{EXTRA, OCCURRENCE, Pending, Progress};
use crate::store::{KEPT_RECORDS, Micros, Timing};

/// An occurrence that is this late is no longer on time.
pub(super) const TOO_LATE: Micros = Micros::from_seconds(60);

#[derive(Clone, Debug)]
pub(super) struct Series {
    /// The last is the schedule of today. Those before it still owe occurrences.
    pub periods: Vec<Period>,
    pub catch_up: CatchUp,
    /// How much later than its time each occurrence is taken up.
    pub delay: Micros,
    /// Occurrences up to here may have run by a wrong clock, so they are never caught up.
    pub doubted_until: Option<Micros>,
    pub progress: Progress,
}

/// The occurrences that will not run.
#[derive(Clone, Debug, Default)]
pub(super) struct Dropped {
    /// How many came during a run, and the last of them.
    pub skipped_count: i64,
    pub skipped: Vec<Micros>,
    /// The gaps in which no worker took them.
    pub missed: Vec<Span>,
}

impl Series {
    /// Chooses what runs now, if anything.
    pub fn choose<C: Calendars>(
        &mut self,
        now: Micros,
        pause: Option<&Range<Micros>>,
        calendars: &C,
    ) -> Ruled<Dropped, C> {
        let mut dropped = match self.progress.busy_until.take() {
            Some(end) => self.skip(end.min(now), calendars)?,
            None => Dropped::default(),
        };
        dropped.missed = self.take_up(now - self.delay, pause, calendars)?;
        self.look_ahead(calendars)?;
        let time_of = |place: usize| Some(self.progress.pending[place]?.time).filter(|&time| time <= now);
        self.progress.running = match (time_of(OCCURRENCE), time_of(EXTRA)) {
            // There may always be another occurrence to catch up with.
            (Some(occurrence), Some(extra)) if self.catch_up == CatchUp::All && extra < occurrence => Some(EXTRA),
            (Some(_), _) => Some(OCCURRENCE),
            (None, extra) => extra.map(|_| EXTRA),
        };
        Ok(dropped)
    }

    /// When an occurrence comes that has to be skipped, should a run last so long.
    pub fn next_skip(&self) -> Option<Micros> {
        self.progress.next.filter(|_| self.catch_up != CatchUp::All).map(|next| next + self.delay)
    }

    /// A run has lasted until then.
    pub fn skip<C: Calendars>(&mut self, until: Micros, calendars: &C) -> Ruled<Dropped, C> {
        let timeline = Timeline::open(&self.periods, calendars)?;
        let mut dropped = Dropped::default();
        if self.catch_up != CatchUp::All
            && let Some(Span { first, last, count }) = timeline.span(self.progress.cursor, until - self.delay)?
        {
            let mut due = Some(last);
            while let Some(time) = due.filter(|&time| time >= first && dropped.skipped.len() < KEPT_RECORDS) {
                dropped.skipped.insert(0, time);
                due = timeline.previous(time - Micros(1))?;
            }
            (dropped.skipped_count, self.progress.cursor) = (count, last);
        }
        self.progress.next = timeline.next(self.progress.cursor)?;
        Ok(dropped)
    }

    pub fn look_ahead<C: Calendars>(&mut self, calendars: &C) -> Ruled<(), C> {
        self.progress.next = Timeline::open(&self.periods, calendars)?.next(self.progress.cursor)?;
        Ok(())
    }

    /// What has begun.
    pub fn running(&self) -> Option<Pending> {
        self.progress.pending[self.progress.running?]
    }

    /// Ends what has begun. It is owed no longer, unless this says how it is tried again.
    pub fn end(&mut self, again: Option<Pending>) {
        if let Some(place) = self.progress.running.take() {
            self.progress.pending[place] = again;
        }
    }

    /// What its entry waits for. `None` once all is done.
    pub fn timing(&self) -> Option<Timing> {
        let Progress { next, pending, .. } = self.progress;
        let keeps_order = self.catch_up == CatchUp::All && pending[OCCURRENCE].is_some();
        let next = next.filter(|_| !keeps_order).map(|due| Pending { time: due + self.delay, ..Pending::first(due) });
        let Pending { time, due, .. } = pending.into_iter().chain([next]).flatten().min_by_key(|it| it.time)?;
        let failures = pending.into_iter().flatten().map(|pending| pending.failures).max().unwrap_or(0);
        Some(Timing { time, due, failures })
    }

    /// Makes the coming run an extra one, so that it can have any time without upsetting those after it.
    pub fn single_out<C: Calendars>(&mut self, calendars: &C) -> Ruled<Option<&mut Pending>, C> {
        self.look_ahead(calendars)?;
        if let (Some(due), [None, None]) = (self.progress.next, self.progress.pending) {
            (self.progress.cursor, self.progress.pending[EXTRA]) = (due, Some(Pending::first(due)));
            self.look_ahead(calendars)?;
        }
        let [occurrence, extra] = &mut self.progress.pending;
        if extra.is_none() && self.catch_up != CatchUp::All {
            *extra = occurrence.take();
        }
        Ok([occurrence, extra].into_iter().flatten().min_by_key(|pending| pending.time))
    }

    /// Takes up the occurrence that is to run, and gives those that it passes over.
    fn take_up<C: Calendars>(
        &mut self,
        now: Micros,
        pause: Option<&Range<Micros>>,
        calendars: &C,
    ) -> Ruled<Vec<Span>, C> {
        let (timeline, progress) = (Timeline::open(&self.periods, calendars)?, &mut self.progress);
        if let Some(doubted_until) = self.doubted_until {
            progress.cursor = progress.cursor.max(doubted_until.min(now - TOO_LATE));
        }
        let Some(first) = timeline.next(progress.cursor)?.filter(|&first| first <= now) else { return Ok(Vec::new()) };
        let due = match self.catch_up {
            CatchUp::All if progress.pending[OCCURRENCE].is_some() => return Ok(Vec::new()),
            CatchUp::All => first,
            CatchUp::Latest | CatchUp::None => timeline.previous(now)?.unwrap_or(first),
        };
        let runs = self.catch_up != CatchUp::None || now - due < TOO_LATE;
        let (after, until) = (progress.cursor, if runs { due - Micros(1) } else { due });
        progress.cursor = due;
        if runs {
            progress.pending[OCCURRENCE] = Some(Pending::first(due));
            progress.pending[EXTRA].take_if(|extra| self.catch_up != CatchUp::All && extra.failures > 0);
        }
        let (paused, resumed) =
            pause.map_or((until, until), |pause| (pause.start - self.delay, pause.end - self.delay));
        let gaps = [(after, until.min(paused)), (after.max(resumed), until)];
        let gaps = gaps.into_iter().filter(|(after, until)| first <= *until && after < until);
        gaps.filter_map(|(after, until)| timeline.span(after, until).transpose()).collect()
    }
}
