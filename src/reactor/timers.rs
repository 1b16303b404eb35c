//! The request's timers, as a source of events.

use std::cell::{Cell, RefCell};
use std::mem;

use super::action::{Action, Arguments};
use super::clock::ScriptClock;
use super::cron_timer::CronTimer;
use super::error::Error;
use super::round::Round;
use super::source::Source;
use crate::timer::{Clock, Id, Moment, Nanos, Now, Queue, Schedule, Wake};
use crate::zend::{Callback, Result, Throw, engine, era, ini};

pub struct Timers {
    queue: RefCell<Queue<Action>>,
    /// The era of the round that is running timers, if there is one.
    running_in: Cell<Option<u32>>,
    /// Of the timers that were set since this was last taken.
    shortest_delay: Cell<Nanos>,
}

/// Where [`Timers::reset`] moves a timer.
#[derive(Clone, Copy)]
pub enum When {
    After(Nanos),
    At(Nanos),
    OwnDelay,
}

pub struct Info {
    pub remaining: Nanos,
    pub runs: u64,
    /// Zero unless the timer repeats at a fixed interval.
    pub interval: Nanos,
}

impl Timers {
    pub(super) const fn new() -> Self {
        Self { queue: RefCell::new(Queue::new()), running_in: Cell::new(None), shortest_delay: Cell::new(Nanos::MAX) }
    }

    #[inline]
    pub fn after(&self, clock: &ScriptClock, delay: Nanos, action: Action, repeats: bool) -> Result<Id> {
        self.add(action, Schedule { first: Moment::steady(clock.steady().saturating_add(delay)), delay, repeats })
    }

    pub fn at(&self, clock: &ScriptClock, time: Nanos, action: Action) -> Result<Id> {
        let delay = time.saturating_sub(clock.wall()).max(Nanos::ZERO);
        self.add(action, Schedule { first: Moment::wall(time), delay, repeats: false })
    }

    /// Returns whether the timer exists.
    #[inline]
    pub fn reset(&self, clock: &ScriptClock, id: Id, when: When) -> Result<bool> {
        self.with_queue(|queue| queue.prefetch(id));
        // The timer arrives from memory while the clock is read.
        let steady = clock.steady();
        let found = self.with_queue(|queue| {
            queue.get(id).map(|timer| match &timer.task.arguments {
                Arguments::Occurrence(cron) => (timer.delay, Some(cron.clone())),
                _ => (timer.delay, None),
            })
        });
        let due = match (found, when) {
            (None, _) => return Ok(false),
            // A cron timer fires only at its occurrences, so moving it skips those before the new time.
            (Some((_, Some(cron))), _) => match cron.first_from(when.earliest(clock.wall()))? {
                Some(due) => due,
                None => return Ok(self.clear(id)),
            },
            (_, When::At(time)) => Moment::wall(time),
            (_, When::After(delay)) | (Some((delay, _)), When::OwnDelay) => {
                Moment::steady(steady.saturating_add(delay))
            }
        };
        self.note_delay(if due.clock == Clock::Steady { due.at - steady } else { Nanos::ZERO });
        Ok(self.with_queue(|queue| queue.reset(id, due)))
    }

    /// Returns whether the timer existed.
    #[inline]
    pub fn clear(&self, id: Id) -> bool {
        self.with_queue(|queue| queue.remove(id)).is_some()
    }

    /// Hands over what they call. Their ids stay used.
    pub fn take_all(&self) -> impl Sized + use<> {
        self.with_queue(Queue::clear)
    }

    pub fn count(&self) -> usize {
        self.with_queue(|queue| queue.len())
    }

    pub fn ids(&self) -> Vec<Id> {
        self.with_queue(|queue| queue.ids())
    }

    pub fn exists(&self, id: Id) -> bool {
        self.with_queue(|queue| queue.get(id).is_some())
    }

    pub fn info(&self, clock: &ScriptClock, id: Id) -> Option<Info> {
        self.with_queue(|queue| {
            let remaining = queue.due(id).map_or(Nanos::ZERO, |due| clock.now().until(due).max(Nanos::ZERO));
            let timer = queue.get(id)?;
            Some(Info { remaining, runs: timer.runs, interval: if timer.repeats { timer.delay } else { Nanos::ZERO } })
        })
    }

    /// A one-shot whose callback ended in a fatal error, or forked, is spent all the same.
    #[inline]
    pub(super) fn drop_abandoned(&self) {
        if self.running_in.get().is_some_and(|began| began != era()) {
            self.running_in.set(None);
            drop(self.with_queue(Queue::finish));
        }
    }

    /// What is set from here on waits for the next round.
    pub(super) fn begin_round(&self, now: Now) {
        self.with_queue(|queue| queue.begin_round(now));
    }

    pub(super) fn take_shortest_delay(&self) -> Nanos {
        self.shortest_delay.replace(Nanos::MAX)
    }

    /// As [`Self::take_all`], but ids begin again.
    pub(super) fn reset_all(&self) -> impl Sized + use<> {
        self.running_in.set(None);
        self.with_queue(|queue| mem::replace(queue, Queue::new()))
    }

    /// `step` must not run PHP, nor drop an action.
    #[inline]
    fn with_queue<T>(&self, step: impl FnOnce(&mut Queue<Action>) -> T) -> T {
        step(&mut self.queue.borrow_mut())
    }

    #[inline]
    fn note_delay(&self, delay: Nanos) {
        self.shortest_delay.set(self.shortest_delay.get().min(delay));
    }

    #[inline]
    fn add(&self, action: Action, schedule: Schedule) -> Result<Id> {
        engine::require_request()?;
        let limit = ini::max_timers();
        if self.count() >= limit {
            return Err(Error::TooManyTimers(limit).into());
        }
        self.with_queue(|queue| queue.reserve(schedule.first))?;
        self.note_delay(schedule.delay);
        Ok(self.with_queue(|queue| queue.add(action, schedule)))
    }

    fn run_due(&self, round: &Round) -> Result<usize> {
        let mut ran = 0;
        while round.goes_on() {
            let next = self.with_queue(|queue| {
                queue.start_next(|| round.clock.steady()).map(|(id, due, action)| (id, due, action.clone()))
            });
            let Some((id, due, action)) = next else { break };
            // The error handler runs while the timer still exists, so that it can reset it.
            let fired = self.fire(round, id, due, action).or_else(|throw| round.report(throw, id.get()));
            if round.is_latest() {
                drop(self.with_queue(Queue::finish));
            }
            fired?;
            Throw::check().or_else(|throw| round.report(throw, id.get()))?;
            ran += 1;
        }
        Ok(ran)
    }

    #[inline]
    fn fire(&self, round: &Round, id: Id, due: Moment, Action { callback, arguments }: Action) -> Result<()> {
        match arguments {
            Arguments::None => callback.call(&[]),
            Arguments::Id => callback.call(&[id.into()]),
            Arguments::List(list) => callback.call(&list),
            Arguments::IdAndList(list) => callback.call(&[&[id.into()], list.as_slice()].concat()),
            Arguments::Occurrence(timer) => self.fire_cron(round, id, due, &timer, &callback),
        }
    }

    fn fire_cron(&self, round: &Round, id: Id, due: Moment, timer: &CronTimer, callback: &Callback) -> Result<()> {
        // Asking PHP about dates may run a signal handler, which may throw, or clear the timer.
        self.with_queue(|queue| queue.reset(id, due));
        let (occurrence, next) = timer.advance(due, round.clock.wall())?;
        let date = timer.cron.zone.date(occurrence)?;
        if self.with_queue(|queue| queue.due(id)) != Some(due) {
            return Ok(());
        }
        match next {
            Some(next) => self.with_queue(|queue| queue.reset(id, next)),
            None => self.clear(id),
        };
        timer.last_fired.set(occurrence);
        callback.call(&[date.into()])
    }
}

impl Source for Timers {
    fn due(&self) -> Wake {
        self.with_queue(|queue| queue.wake())
    }

    fn is_pending(&self) -> bool {
        self.count() > 0
    }

    fn dispatch(&self, round: &Round) -> Result<usize> {
        if !round.goes_on() {
            return Ok(0);
        }
        self.running_in.set(Some(era()));
        let ran = self.run_due(round);
        if round.is_latest() {
            self.running_in.set(None);
        }
        ran
    }
}

impl When {
    /// On the wall clock, for a timer that has no delay of its own.
    fn earliest(self, wall: Nanos) -> Nanos {
        match self {
            Self::After(delay) => wall.saturating_add(delay),
            Self::At(time) => time.max(wall),
            Self::OwnDelay => wall,
        }
    }
}
