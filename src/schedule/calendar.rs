//! When something occurs: under one schedule, and under the several that it has had.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::store::{self, Micros};

/// The occurrences of a schedule.
pub trait Calendar {
    type Error;

    fn next(&self, after: Micros) -> Result<Option<Micros>, Self::Error>;

    fn previous(&self, at_or_before: Micros) -> Result<Option<Micros>, Self::Error>;

    /// Up to and with `until`. It must be quick for years of occurrences.
    fn count(&self, after: Micros, until: Micros) -> Result<i64, Self::Error>;
}

pub type AnyCalendar<E> = Rc<dyn Calendar<Error = E>>;

/// Reads schedules as a store keeps them. Zones come from PHP, so asking may run it.
pub trait Calendars {
    type Error;

    /// `None` if this process can't read it.
    fn open(&self, schedule: &str) -> Result<Option<AnyCalendar<Self::Error>>, Self::Error>;
}

/// Why a rule could not be applied.
#[derive(Debug)]
pub enum Trouble<E> {
    Calendar(E),
    /// This schedule can't be read here.
    Unreadable(String),
    Store(store::Error),
}

pub type Ruled<T, C> = Result<T, Trouble<<C as Calendars>::Error>>;

impl<E> From<store::Error> for Trouble<E> {
    fn from(error: store::Error) -> Self {
        Self::Store(error)
    }
}

/// A schedule, for its occurrences after `since` and up to `until`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Period {
    pub schedule: String,
    pub since: Micros,
    pub until: Micros,
}

impl Period {
    pub fn open_ended(schedule: String, since: Micros) -> Self {
        Self { schedule, since, until: Micros::MAX }
    }
}

/// The occurrences of periods that follow one another.
pub(super) struct Timeline<'a, C: Calendars>(Vec<(&'a Period, AnyCalendar<C::Error>)>);

impl<'a, C: Calendars> Timeline<'a, C> {
    pub fn open(periods: &'a [Period], calendars: &C) -> Ruled<Self, C> {
        let open = |period: &'a Period| {
            let calendar = calendars.open(&period.schedule).map_err(Trouble::Calendar)?;
            Ok((period, calendar.ok_or_else(|| Trouble::Unreadable(period.schedule.clone()))?))
        };
        periods.iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    pub fn next(&self, after: Micros) -> Ruled<Option<Micros>, C> {
        for (period, calendar) in self.0.iter().filter(|(period, _)| after < period.until) {
            let next = calendar.next(after.max(period.since)).map_err(Trouble::Calendar)?;
            if next.is_some_and(|next| next <= period.until) {
                return Ok(next);
            }
        }
        Ok(None)
    }

    pub fn previous(&self, at_or_before: Micros) -> Ruled<Option<Micros>, C> {
        for (period, calendar) in self.0.iter().rev().filter(|(period, _)| period.since < at_or_before) {
            let previous = calendar.previous(at_or_before.min(period.until)).map_err(Trouble::Calendar)?;
            if previous.is_some_and(|previous| previous > period.since) {
                return Ok(previous);
            }
        }
        Ok(None)
    }

    /// The occurrences up to and with `until`, if there are any.
    pub fn span(&self, after: Micros, until: Micros) -> Ruled<Option<Span>, C> {
        let Some(first) = self.next(after)?.filter(|&first| first <= until) else { return Ok(None) };
        let mut count = 0;
        for (period, calendar) in &self.0 {
            let (after, until) = (after.max(period.since), until.min(period.until));
            count += if after < until { calendar.count(after, until).map_err(Trouble::Calendar)? } else { 0 };
        }
        Ok(Some(Span { first, last: self.previous(until)?.unwrap_or(first), count }))
    }
}

/// Occurrences that follow one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub first: Micros,
    pub last: Micros,
    pub count: i64,
}

/// What the periods still owe after `after`, now that they end at `until`. One that this process can't
/// read goes too, or no new schedule could ever take its place.
pub(super) fn owed<C: Calendars>(
    periods: Vec<Period>,
    after: Micros,
    until: Micros,
    calendars: &C,
) -> Ruled<Vec<Period>, C> {
    let mut owed = Vec::new();
    for period in periods {
        let rest = [Period { since: period.since.max(after), until: period.until.min(until), ..period }];
        match Timeline::open(&rest, calendars).and_then(|timeline| timeline.next(after)) {
            Ok(Some(_)) => owed.extend(rest),
            Ok(None) | Err(Trouble::Unreadable(_)) => {}
            Err(trouble) => return Err(trouble),
        }
    }
    Ok(owed)
}
