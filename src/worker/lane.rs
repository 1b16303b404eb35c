//! One task in a worker: when it needs a turn, and what it does with one.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::access::StoreAccess;
use super::claims::{Appetite, Catch};
use super::desk::Desk;
use super::executor::Executor;
use super::fault::Step;
use super::forked::Forking;
use super::in_worker::InWorker;
use super::prospect::{AT_ONCE, earlier};
use super::reused::Reused;
use super::sealing;
use super::shared::Shared;
use super::task::{Mode, Task};
use super::turn::Turn;
use crate::schedule::{Presence, Role};
use crate::store::time::micros;
use crate::store::{Micros, SharedStore, Store};

pub struct Lane {
    pub desk: Desk,
    pub executor: Box<dyn Executor>,
    /// The store has yet to be told of the task, or has to be told again. It claims nothing until then.
    pub must_define: Cell<bool>,
    /// Its server is failing, as the roster has last said.
    pub is_barred: Cell<bool>,
    /// It is in the queue for a child.
    pub is_waiting: Cell<bool>,
}

impl Lane {
    /// Lanes are made in the order of their tasks.
    pub fn new(task: Rc<Task>, access: &StoreAccess) -> Self {
        let executor: Box<dyn Executor> = match task.mode {
            Mode::InProcess => Box::new(InWorker::default()),
            Mode::Forked(concurrency) => Box::new(Forking::new(concurrency)),
            Mode::Reused { concurrency, runs } => Box::new(Reused::new(concurrency, runs)),
            Mode::Cron(_) => Box::new(Forking::new(1)),
        };
        let role = task.timetable().map_or(Role::Ordinary, |timetable| Role::Cron(timetable.text.clone()));
        let presence = Arc::new(Presence::new(task.name.clone(), role, micros(access.lease)));
        let desk = Desk::new(task, access.roster.add(presence.clone()), presence);
        Self { desk, executor, must_define: true.into(), is_barred: false.into(), is_waiting: false.into() }
    }

    /// When it next needs a turn, on this host's clock.
    pub fn due(&self, shared: &Shared) -> Option<Micros> {
        let Self { desk, executor, .. } = self;
        let now = || shared.access.local_now();
        let settle =
            earlier(AT_ONCE.filter(|_| desk.claims.has_post()), desk.has_unsealed().then(|| now() + sealing::PAUSE));
        let claim = if self.must_define.get() { AT_ONCE } else { self.next_claim() };
        let mut call = earlier(settle, claim.filter(|_| !shared.scheduler.orders.is_stopping()));
        if desk.claims.prospect().is_failing() {
            call = call.and(desk.claims.prospect().retry_at(now()));
        }
        let own = earlier(AT_ONCE.filter(|_| desk.has_reports()), executor.due(shared, desk));
        earlier(own, call.filter(|_| !self.is_barred.get()))
    }

    fn next_claim(&self) -> Option<Micros> {
        self.desk.claims.prospect().next_claim(self.appetite() > 0)
    }

    fn appetite(&self) -> usize {
        if self.is_waiting.get() { 0 } else { self.executor.appetite() }
    }

    /// `None` while it has to keep off the store. One that has failed may have been too impatient.
    pub fn store(&self, access: &StoreAccess) -> Option<SharedStore> {
        let (prospect, now) = (self.desk.claims.prospect(), access.local_now());
        match prospect.retry_at(now) {
            _ if self.is_barred.get() => None,
            Some(time) => (time <= now).then(|| access.store.clone()),
            None => Some(access.impatient_store()),
        }
    }

    /// Goes on with what is under way, tells the store and the script what has ended, and makes one claim.
    pub fn take_turn(&self, turn: &Turn) -> Step {
        let was_midway = self.executor.is_midway();
        self.executor.go_on(turn)?;
        turn.settle()?;
        // A handler of `onFinish()` may stop the worker, so it hears of a run before the next begins.
        turn.deliver_reports()?;
        let is_due = || self.next_claim().is_some_and(|time| time <= turn.shared.access.local_now());
        if let Some(store) = &turn.store
            && (turn.may_begin() && !was_midway && !self.must_define.get() && is_due())
        {
            self.claim(turn, &**store)?;
            turn.settle()?;
            turn.deliver_reports()?;
        }
        Ok(())
    }

    fn claim(&self, turn: &Turn, store: &dyn Store) -> Step {
        let Self { desk, executor, .. } = self;
        if self.appetite() > 0 && executor.needs_child() && !turn.shared.capacity.borrow_mut().admit(desk.place) {
            self.is_waiting.set(true);
            return Ok(());
        }
        let (is_cron, can_be_killed) = (desk.task.timetable().is_some(), executor.forks());
        match desk.claims.claim(
            &turn.shared.access,
            store,
            Appetite { limit: self.appetite(), is_cron, can_be_killed },
        )? {
            Catch::Nothing => {}
            Catch::Undefined => self.must_define.set(true),
            Catch::Lapsed(notices, token, payload) => desk.notify(notices, token, &payload),
            Catch::New(tenure) => executor.take(turn, tenure)?,
        }
        Ok(())
    }

    pub fn is_idle(&self) -> bool {
        self.executor.children() == 0 && !self.executor.is_midway() && self.desk.is_clear()
    }
}
