//! The request's timers: adding, moving and clearing them.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use super::cron::{self, Cron};
use super::{Error, Local, clock, dispatch, event_loop, job, local, wake};
use crate::timer::{Clock, Deadline, Id, Nanos, Queue, SECOND, Schedule};
use crate::zend::{Callback, Result, Value, engine, ini};

thread_local! {
    static QUEUE: Local<Queue<Task>> = const { local(Queue::new()) };
}

#[derive(Clone)]
pub struct Task {
    pub(super) callback: Callback,
    pub(super) arguments: Arguments,
}

/// The usual cases allocate nothing.
#[derive(Clone)]
pub(super) enum Arguments {
    None,
    Id,
    List(Rc<Vec<Value>>),
    IdAndList(Rc<Vec<Value>>),
    Occurrence(Rc<CronTimer>),
}

pub(super) struct CronTimer {
    pub cron: Cron,
    /// Only later occurrences fire, however the clock is stepped.
    pub last_fired: Cell<i64>,
}

impl Task {
    #[inline]
    pub fn new(callback: Callback, list: &[Value]) -> Self {
        let arguments = if list.is_empty() { Arguments::None } else { Arguments::List(Rc::new(list.into())) };
        Self { callback, arguments }
    }

    /// The timer's id comes before the other arguments.
    pub fn with_id(callback: Callback, list: &[Value]) -> Self {
        let arguments = if list.is_empty() { Arguments::Id } else { Arguments::IdAndList(Rc::new(list.into())) };
        Self { callback, arguments }
    }
}

/// Where [`reset`] moves a timer.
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

/// `action` must not run PHP, nor drop a task.
#[inline]
pub(super) fn with_queue<T>(action: impl FnOnce(&mut Queue<Task>) -> T) -> T {
    QUEUE.with(|queue| action(&mut queue.borrow_mut()))
}

#[inline]
pub fn after(delay: Nanos, task: Task, repeats: bool) -> Result<Id> {
    add(task, Schedule { first: Deadline::steady(clock::steady().saturating_add(delay)), delay, repeats })
}

pub fn at(time: Nanos, task: Task) -> Result<Id> {
    let delay = time.saturating_sub(clock::wall()).max(0);
    add(task, Schedule { first: Deadline::wall(time), delay, repeats: false })
}

pub fn cron(cron: Cron, first: i64, callback: Callback) -> Result<Id> {
    let timer = CronTimer { cron, last_fired: Cell::new(i64::MIN) };
    at(first.saturating_mul(SECOND), Task { callback, arguments: Arguments::Occurrence(Rc::new(timer)) })
}

#[inline]
fn add(task: Task, schedule: Schedule) -> Result<Id> {
    engine::require_request()?;
    let limit = ini::max_timers();
    if with_queue(|queue| queue.len()) >= limit {
        return Err(Error::TooManyTimers(limit).into());
    }
    with_queue(|queue| queue.reserve(schedule.first))?;
    let id = with_queue(|queue| queue.add(task, schedule));
    event_loop::expect(schedule.delay);
    wake::update();
    Ok(id)
}

/// Returns whether the timer exists.
#[inline]
pub fn reset(id: Id, when: When) -> Result<bool> {
    dispatch::drop_abandoned();
    with_queue(|queue| queue.prefetch(id));
    // The timer arrives from memory while the clock is read.
    let steady = clock::steady();
    let found = with_queue(|queue| {
        queue.get(id).map(|timer| match &timer.task.arguments {
            Arguments::Occurrence(cron) => (timer.delay, Some(cron.clone())),
            _ => (timer.delay, None),
        })
    });
    let deadline = match (found, when) {
        (None, _) => return Ok(false),
        (Some((_, Some(cron))), _) => cron.resume(when)?,
        (_, When::At(time)) => Deadline::wall(time),
        (_, When::After(delay)) | (Some((delay, _)), When::OwnDelay) => Deadline::steady(steady.saturating_add(delay)),
    };
    let exists = with_queue(|queue| queue.reset(id, deadline));
    event_loop::expect(if deadline.clock == Clock::Steady { deadline.at - steady } else { 0 });
    wake::update();
    Ok(exists)
}

impl CronTimer {
    /// A cron timer fires only at its occurrences, so moving it skips those before the new time.
    fn resume(&self, when: When) -> Result<Deadline> {
        let now = clock::wall();
        let earliest = match when {
            When::After(delay) => now.saturating_add(delay),
            When::At(time) => time.max(now),
            When::OwnDelay => now,
        };
        self.deadline_after((earliest - 1).div_euclid(SECOND).max(self.last_fired.get()))
    }

    fn deadline_after(&self, second: i64) -> Result<Deadline> {
        Ok(Deadline::wall(self.cron.next(second)?.unwrap_or(i64::MAX).saturating_mul(SECOND)))
    }

    /// For a timer that was due at `due`: the occurrence to fire, which after a stall is the
    /// latest, and the deadline after it.
    pub fn advance(&self, due: Deadline) -> Result<(i64, Deadline)> {
        let due = due.at.div_euclid(SECOND);
        let now = cron::this_second().max(due);
        let occurrence = if now > due { self.cron.previous(now)?.unwrap_or(due).max(due) } else { due };
        Ok((occurrence, self.deadline_after(now)?))
    }
}

/// Returns whether the timer existed.
#[inline]
pub fn clear(id: Id) -> bool {
    dispatch::drop_abandoned();
    let task = with_queue(|queue| queue.remove(id));
    wake::update();
    task.is_some()
}

pub fn clear_all() {
    let tasks = with_queue(Queue::clear);
    wake::update();
    drop(tasks);
}

pub fn count() -> usize {
    dispatch::drop_abandoned();
    with_queue(|queue| queue.len())
}

pub fn ids() -> Vec<Id> {
    dispatch::drop_abandoned();
    with_queue(|queue| queue.ids())
}

pub fn exists(id: Id) -> bool {
    dispatch::drop_abandoned();
    with_queue(|queue| queue.get(id).is_some())
}

pub fn info(id: Id) -> Option<Info> {
    dispatch::drop_abandoned();
    with_queue(|queue| {
        let remaining = queue.deadline(id).map_or(0, |deadline| clock::now().until(deadline).max(0));
        let timer = queue.get(id)?;
        Some(Info { remaining, runs: timer.runs, interval: if timer.repeats { timer.delay } else { 0 } })
    })
}

/// How long until there is something to dispatch.
pub fn next_delay() -> Option<Nanos> {
    let timers = with_queue(|queue| queue.wake()).delay(clock::now());
    timers.into_iter().chain(job::started::poll_delay()).min()
}

/// In a job's child. Their ids stay used.
pub(super) fn disown() {
    mem::forget(with_queue(Queue::clear));
}

pub(super) fn end_request() -> impl Sized {
    with_queue(|queue| mem::replace(queue, Queue::new()))
}
