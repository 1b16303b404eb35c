//! A started scheduler, as a source of events: its tasks take turns in each round.

use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use super::access::{Fault, Step, StoreAccess};
use super::lane::Lane;
use super::shared::Shared;
use super::state::Scheduler;
use super::underway::Underway;
use crate::os::fork;
use crate::reactor::{self, Error, Round, Source};
use crate::store::time::nanos;
use crate::store::{self, Name, Rung};
use crate::timer::Wake;
use crate::zend::{Obj, Result};

pub struct Worker {
    shared: Shared,
    lanes: RefCell<Vec<Rc<Lane>>>,
    /// The lane whose turn is next. A round may end before all have had theirs.
    next_lane: Cell<usize>,
    signals_seen: Cell<u32>,
    is_closed: Cell<bool>,
    /// The PHP values of the runs that were under way when the request ended.
    left: RefCell<Vec<Rc<Underway>>>,
}

impl Worker {
    /// A store that is down is waited for. One that refuses is an error now.
    pub fn new(scheduler: &Obj<Scheduler>) -> Result<Self> {
        let access = StoreAccess::new(scheduler.settings()?).map_err(Error::System)?;
        let worker = Self {
            shared: Shared { scheduler: scheduler.clone(), access, reports: RefCell::default() },
            lanes: RefCell::default(),
            next_lane: Cell::new(0),
            signals_seen: Cell::new(0),
            is_closed: Cell::new(false),
            left: RefCell::default(),
        };
        worker.add_lanes();
        let defined = worker.lanes().iter().try_for_each(|lane| lane.define(&worker.shared));
        match defined {
            Ok(()) => {}
            Err(Fault::Store(error @ store::Error::Outage { .. })) => worker.shared.access.complain(&error),
            Err(fault) => {
                worker.shared.access.close(&worker.names());
                return Err(match fault {
                    Fault::Store(error) => error.into(),
                    Fault::Php(throw) => throw,
                });
            }
        }
        Ok(worker)
    }

    fn lanes(&self) -> Vec<Rc<Lane>> {
        self.lanes.borrow().clone()
    }

    fn names(&self) -> Vec<Name> {
        self.lanes.borrow().iter().map(|lane| lane.runner.task.name.clone()).collect()
    }

    fn add_lanes(&self) {
        let (tasks, known) = (self.shared.scheduler.tasks(), self.lanes.borrow().len());
        let new = tasks.into_iter().enumerate().skip(known).map(|(index, task)| Rc::new(Lane::new(task, index)));
        self.lanes.borrow_mut().extend(new);
        self.shared.access.set_tasks(self.names());
    }

    fn take_orders(&self) {
        let orders = &self.shared.scheduler.orders;
        if orders.look.take() {
            self.add_lanes();
            self.lanes().iter().for_each(|lane| lane.ring());
        }
        let signals = orders.signals();
        orders.stop.set(orders.is_stopping());
        if orders.kill.take() | (self.signals_seen.replace(signals) < signals && signals > 1) {
            self.lanes().iter().for_each(|lane| lane.runner.kill());
        }
    }

    fn take_news(&self) {
        let (access, lanes) = (&self.shared.access, self.lanes());
        let (is_time, rung) = access.take_news();
        if is_time {
            lanes.iter().for_each(|lane| lane.look_now());
        }
        if !access.is_down() && (is_time || !access.has_listened()) {
            access.listen();
        }
        match rung {
            Some(Rung::ForAll) => lanes.iter().for_each(|lane| lane.ring()),
            Some(Rung::For(names)) => {
                lanes.iter().filter(|lane| names.contains(&lane.runner.task.name)).for_each(|lane| lane.ring())
            }
            None => {}
        }
    }

    fn serve(&self, lane: &Lane, round: &Round) -> Step<usize> {
        let Shared { scheduler, access, .. } = &self.shared;
        lane.collect(&self.shared)?;
        if access.is_down() || lane.due(scheduler.orders.is_stopping()).is_none_or(|due| due > access.now()) {
            return Ok(0);
        }
        let ran = lane.visit(&self.shared, round)?;
        if access.has_complained() && !self.lanes.borrow().iter().any(|lane| lane.is_failing()) {
            access.note_recovery();
        }
        Ok(ran)
    }

    fn is_done(&self) -> bool {
        self.shared.scheduler.orders.is_stopping()
            && self.shared.reports.borrow().is_empty()
            && self.lanes.borrow().iter().all(|lane| lane.is_idle())
    }
}

impl Source for Worker {
    fn due(&self) -> Wake {
        let Shared { scheduler, access, reports } = &self.shared;
        let orders = &scheduler.orders;
        let has_orders = orders.look.get() || orders.kill.get() || orders.signals() > self.signals_seen.get();
        if self.is_closed.get() {
            return Wake::NEVER;
        }
        if has_orders || !reports.borrow().is_empty() || self.is_done() {
            return Wake::AT_ONCE;
        }
        let due = self.lanes.borrow().iter().filter_map(|lane| lane.due(orders.is_stopping())).min();
        match due.filter(|_| !access.is_down()) {
            Some(due) if due <= access.now() => Wake::AT_ONCE,
            // Only a store in memory goes by a frozen clock.
            Some(due) if access.is_in_memory || reactor::with(|reactor| reactor.clock.frozen().is_none()) => {
                Wake { steady: None, wall: Some(nanos(access.to_local(due))) }
            }
            _ => Wake::NEVER,
        }
    }

    fn is_pending(&self) -> bool {
        !self.is_closed.get()
    }

    fn has_outside_events(&self) -> bool {
        let has_runs = || self.lanes.borrow().iter().any(|lane| lane.runner.running() > 0);
        self.is_pending() && (!self.shared.access.is_frozen() || has_runs())
    }

    fn dispatch(&self, round: &Round) -> Result<usize> {
        if self.is_closed.get() || !round.goes_on() {
            return Ok(0);
        }
        self.take_orders();
        self.take_news();
        let (lanes, mut ran, generation) = (self.lanes(), 0, fork::generation());
        for _ in (0..lanes.len()).take_while(|_| round.goes_on()) {
            let lane = &lanes[self.next_lane.replace((self.next_lane.get() + 1) % lanes.len())];
            match self.serve(lane, round) {
                Ok(count) => ran += count,
                Err(Fault::Php(throw)) if fork::generation() == generation => round.report(throw, 0)?,
                Err(Fault::Php(throw)) => return Err(throw),
                Err(Fault::Store(error)) => {
                    lane.set_failing(self.shared.access.now());
                    self.shared.access.complain(&error);
                }
            }
            self.shared.deliver_reports(round)?;
        }
        if fork::generation() == generation && self.is_done() {
            self.close();
        }
        Ok(ran)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.shared.access.descriptors(each)?;
        self.lanes.borrow().iter().try_for_each(|lane| lane.runner.descriptors(each))
    }

    fn close(&self) {
        if self.is_closed.replace(true) {
            return;
        }
        for lane in self.lanes() {
            lane.abandon(&self.shared);
            self.left.borrow_mut().extend(lane.runner.let_go());
        }
        self.shared.access.close(&self.names());
        self.shared.scheduler.orders.working_in.set(None);
    }
}
