//! One task in a worker: when to look at the store for it, and what the store has yet to be told.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::access::Step;
use super::hold::Hold;
use super::runner::Runner;
use super::shared::Shared;
use super::task::{Mode, Task};
use crate::os::clock::Clock;
use crate::os::fork;
use crate::reactor::Round;
use crate::store::time::SECOND;
use crate::store::{Micros, Origin};

/// How many entries a task with `fork: false` claims at once.
const BATCH_SIZE: usize = 100;

const AT_ONCE: Option<Micros> = Some(Micros::MIN);

#[derive(Clone, Copy, PartialEq)]
enum Definition {
    /// This worker's has yet to replace the store's.
    Unsent,
    /// The store has lost it.
    Missing,
    Stored,
}

/// Times are on the store's clock.
pub struct Lane {
    pub runner: Runner,
    definition: Cell<Definition>,
    next_entry: Cell<Option<Micros>>,
    /// When to look even if no run could begin.
    next_look: Cell<Option<Micros>>,
    /// After the store has failed for this task: when to try again.
    retry_at: Cell<Option<Micros>>,
    /// It is kept until a claim with it is answered, since an unanswered one may have been made.
    lease: RefCell<Option<String>>,
    /// Those that are not settled.
    holds: RefCell<Vec<Arc<Hold>>>,
    /// The one that is being worked on. If it is here between visits, a fatal error has left it.
    in_hand: RefCell<Option<Arc<Hold>>>,
}

impl Lane {
    pub fn new(task: Rc<Task>, index: usize) -> Self {
        Self {
            runner: Runner::new(task, index),
            definition: Cell::new(Definition::Unsent),
            next_entry: Cell::new(None),
            next_look: Cell::new(AT_ONCE),
            retry_at: Cell::new(None),
            lease: RefCell::default(),
            holds: RefCell::default(),
            in_hand: RefCell::default(),
        }
    }

    /// An entry may be due sooner than was known.
    pub fn ring(&self) {
        self.next_entry.set(AT_ONCE);
    }

    pub fn look_now(&self) {
        self.next_look.set(AT_ONCE);
        self.retry_at.set(self.retry_at.get().and(AT_ONCE));
    }

    pub fn is_failing(&self) -> bool {
        self.retry_at.get().is_some()
    }

    pub fn set_failing(&self, now: Micros) {
        self.retry_at.set(Some(now + SECOND));
    }

    /// When it next needs the store.
    pub fn due(&self, is_stopping: bool) -> Option<Micros> {
        let has_post = self.holds.borrow().iter().any(|hold| hold.has_post());
        let claim = [self.next_look.get(), self.next_entry.get().filter(|_| self.room() > 0)];
        let claim = claim.into_iter().flatten().filter(|_| !is_stopping);
        let due = claim.chain(self.runner.next_skip()).chain(AT_ONCE.filter(|_| has_post)).min();
        due.map(|due| due.max(self.retry_at.get().unwrap_or(due)))
    }

    /// Whether nothing runs, and all is recorded or past recording.
    pub fn is_idle(&self) -> bool {
        let is_past = |hold: &Arc<Hold>| hold.is_settled() || hold.safe_until() < Clock::Boot.now();
        self.runner.running() == 0 && self.in_hand.borrow().is_none() && self.holds.borrow().iter().all(is_past)
    }

    fn room(&self) -> usize {
        match self.runner.task.mode {
            Mode::InProcess => BATCH_SIZE,
            Mode::Forked(most) => usize::from(self.runner.running() < most),
            Mode::Cron(_) => usize::from(self.runner.running() == 0),
        }
    }

    pub fn collect(&self, shared: &Shared) -> Step {
        self.in_hand.take().inspect(|hold| hold.abandon(shared.access.now()));
        self.runner.collect(shared)
    }

    pub fn define(&self, shared: &Shared) -> Step {
        if self.definition.get() != Definition::Stored {
            let (store, task) = (&shared.access.store, &self.runner.task);
            let cron = task.timetable().map(|timetable| Step::Ok(timetable.definition(store.now(&task.name)?)?));
            store.define(&task.name, cron.transpose()?.as_ref(), self.definition.get() == Definition::Unsent)?;
            self.definition.set(Definition::Stored);
            shared.access.attend(&task.name)?;
        }
        Ok(())
    }

    /// Tells the store what has happened, and makes one claim. Gives the number of handlers that it
    /// has called in this process.
    pub fn visit(&self, shared: &Shared, round: &Round) -> Step<usize> {
        let (mut ran, generation) = (0, fork::generation());
        self.runner.skip(shared)?;
        self.settle(shared)?;
        // A handler of `onFinish()` may stop the worker, so it hears of a run before the next begins.
        shared.deliver_reports(round)?;
        if shared.may_begin(round) {
            self.define(shared)?;
            ran = self.claim(shared, round)?;
        }
        if fork::generation() == generation {
            self.settle(shared)?;
            self.retry_at.set(None);
        }
        Ok(ran)
    }

    fn settle(&self, shared: &Shared) -> Step {
        let mut holds = self.holds.borrow_mut();
        holds.iter().try_for_each(|hold| hold.settle(&*shared.access.store))?;
        // A retry, or a time that was set during the run, may be the earliest now.
        if holds.extract_if(.., |hold| hold.is_settled()).count() > 0 {
            self.ring();
        }
        Ok(())
    }

    fn claim(&self, shared: &Shared, round: &Round) -> Step<usize> {
        let task = &self.runner.task;
        let lease = self.lease.borrow_mut().get_or_insert_with(|| shared.access.name_lease()).clone();
        let (look, hold) = shared.access.claim(&task.name, &lease, self.room(), task.timetable().is_some())?;
        self.lease.take();
        self.next_entry.set(look.next_entry);
        self.next_look.set(look.next_lapse.filter(|_| !shared.access.is_in_memory));
        if !look.is_defined {
            self.definition.set(Definition::Missing);
            self.next_look.set(AT_ONCE);
        }
        let Some((claim, hold)) = look.claim.zip(hold) else { return Ok(0) };
        if claim.origin != Origin::Lapsed {
            self.holds.borrow_mut().push(hold.clone());
            self.in_hand.replace(Some(hold.clone()));
        }
        let ran = self.runner.take(shared, round, claim, &hold);
        self.in_hand.take();
        ran
    }

    /// The request ends.
    pub fn abandon(&self, shared: &Shared) {
        for hold in self.holds.take() {
            hold.abandon(shared.access.now());
            if !shared.access.is_down() {
                let _ = hold.settle(&*shared.access.store).inspect_err(|error| shared.access.complain(error));
            }
        }
    }
}
