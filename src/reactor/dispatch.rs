//! Runs the timers that are due. All three drivers come here.

use std::cell::Cell;

use super::timers::{Arguments, CronTimer, Task, with_queue};
use super::{Error, Local, clock, era, event_loop, job, local, wake};
use crate::timer::{Deadline, Id, Nanos, Queue};
use crate::zend::{Busy, Callback, Result, Throw, Ticket, engine};

/// How many rounds [`advance`] runs at one instant before it takes them for an endless chain.
const MAX_ROUNDS_AT_ONCE: u32 = 1_000_000;

thread_local! {
    static DISPATCHING: Busy = const { Busy::new() };
    /// The era of the dispatch that has not ended, if there is one.
    static OPEN_IN: Cell<Option<u32>> = const { Cell::new(None) };
    static ROUNDS: Cell<usize> = const { Cell::new(0) };
    static ON_ERROR: Local<Option<Callback>> = const { local(None) };
}

pub fn rounds() -> usize {
    ROUNDS.get()
}

pub fn on_error(handler: Option<Callback>) -> Result<()> {
    engine::require_request()?;
    drop(ON_ERROR.with(|slot| slot.replace(handler)));
    Ok(())
}

pub(super) fn is_dispatching() -> bool {
    DISPATCHING.with(|mark| mark.is_busy(era()))
}

/// A one-shot whose callback ended in a fatal error, or forked, is spent all the same.
#[inline]
pub(super) fn drop_abandoned() {
    if OPEN_IN.get().is_some_and(|began| began != era()) {
        OPEN_IN.set(None);
        drop(with_queue(Queue::finish));
    }
}

/// Returns how many timers ran: none, if this is inside another dispatch.
pub fn dispatch() -> Result<usize> {
    drop_abandoned();
    Throw::check()?;
    let Some(round) = Round::begin() else { return Ok(0) };
    let ran = round.run();
    round.end();
    ran
}

/// Moves the frozen clock on, stopping at each deadline on the way.
pub fn advance(by: Nanos) -> Result<usize> {
    let end = clock::frozen().ok_or(Error::NotFrozen)?.steady.saturating_add(by);
    if is_dispatching() {
        return Err(Error::Nested("advance").into());
    }
    let (mut ran, mut rounds_at_once) = (0, 0);
    while let Some(now) = clock::frozen() {
        let left = (end - now.steady).max(0);
        let next = with_queue(|queue| queue.wake()).delay(now).filter(|&delay| delay <= left);
        clock::set_frozen(now.plus(next.unwrap_or(left)));
        rounds_at_once = match next {
            None => break,
            Some(0) if rounds_at_once == MAX_ROUNDS_AT_ONCE => return Err(Error::Livelock.into()),
            Some(0) => rounds_at_once + 1,
            Some(_) => 0,
        };
        ran += dispatch()?;
    }
    Ok(ran)
}

struct Round {
    ticket: Ticket,
    era: u32,
}

impl Round {
    fn begin() -> Option<Self> {
        let era = era();
        let ticket = DISPATCHING.with(|mark| mark.enter(era))?;
        OPEN_IN.set(Some(era));
        ROUNDS.set(ROUNDS.get() + 1);
        with_queue(|queue| queue.begin_round(clock::now()));
        wake::update();
        Some(Self { ticket, era })
    }

    fn end(self) {
        if self.is_latest() {
            DISPATCHING.with(Busy::clear);
            OPEN_IN.set(None);
            wake::update();
        }
    }

    #[inline]
    fn is_latest(&self) -> bool {
        DISPATCHING.with(|mark| mark.holds(self.ticket))
    }

    #[inline]
    fn goes_on(&self) -> bool {
        self.is_latest() && self.era == era() && !event_loop::is_stopping()
    }

    fn report_jobs(&self) -> Result<()> {
        for _ in 0..job::started::collect() {
            if self.goes_on() {
                job::started::report_next().and_then(|()| Throw::check()).or_else(|throw| report(throw, 0))?;
            }
        }
        Ok(())
    }

    fn run(&self) -> Result<usize> {
        self.report_jobs()?;
        let mut ran = 0;
        while self.goes_on() {
            let next =
                with_queue(|queue| queue.start_next(clock::steady).map(|(id, due, task)| (id, due, task.clone())));
            let Some((id, due, task)) = next else { break };
            // The error handler runs while the timer still exists, so that it can reset it.
            let fired = fire(id, due, task).or_else(|throw| report(throw, id.get()));
            if self.is_latest() {
                drop(with_queue(Queue::finish));
            }
            fired?;
            Throw::check().or_else(|throw| report(throw, id.get()))?;
            ran += 1;
        }
        Ok(ran)
    }
}

#[inline]
fn fire(id: Id, due: Deadline, Task { callback, arguments }: Task) -> Result<()> {
    match arguments {
        Arguments::None => callback.call(&[]),
        Arguments::Id => callback.call(&[id.into()]),
        Arguments::List(list) => callback.call(&list),
        Arguments::IdAndList(list) => callback.call(&[&[id.into()], list.as_slice()].concat()),
        Arguments::Occurrence(timer) => fire_cron(id, due, &timer, &callback),
    }
}

/// To the queue a cron timer is a one-shot, which is set again before its callback runs.
fn fire_cron(id: Id, due: Deadline, timer: &CronTimer, callback: &Callback) -> Result<()> {
    // Asking PHP about dates may run a signal handler, which may throw, or clear the timer.
    with_queue(|queue| queue.reset(id, due));
    let (occurrence, next) = timer.advance(due)?;
    let date = timer.cron.zone.date(occurrence)?;
    if !with_queue(|queue| queue.deadline(id) == Some(due) && queue.reset(id, next)) {
        return Ok(());
    }
    timer.last_fired.set(occurrence);
    callback.call(&[date.into()])
}

/// Gives a callback's exception to the `onError()` handler, or else passes it on.
#[cold]
fn report(throw: Throw, id: u64) -> Result<()> {
    let Some(handler) = ON_ERROR.with(|slot| slot.borrow().clone()) else { return Err(throw) };
    handler.call(&[throw.catch()?.into(), (id as i64).into()])?;
    // Releasing the exception, or the handler, may have thrown.
    drop(handler);
    Throw::check()
}

pub(super) fn end_request() -> impl Sized {
    DISPATCHING.with(Busy::clear);
    OPEN_IN.set(None);
    ROUNDS.set(0);
    ON_ERROR.with(|slot| slot.take())
}
