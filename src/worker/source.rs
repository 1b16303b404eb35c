//! A started scheduler, as a source of events: its tasks take turns in each round.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use super::access::StoreAccess;
use super::definitions::define;
use super::fault::Fault;
use super::lane::Lane;
use super::lanes::Lanes;
use super::lookout::{Lookout, is_script_frozen};
use super::shared::Shared;
use super::state::Scheduler;
use super::tenure::BATCH_TIME;
use super::turn::Turn;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::reactor::{Error, Round, Source};
use crate::store;
use crate::store::time::nanos;
use crate::timer::Wake;
use crate::zend::{Obj, Result, engine};

pub struct Worker {
    shared: Shared,
    lanes: Lanes,
    lookout: Lookout,
    /// The lanes that are off the rota for their turn. If any is here between rounds, an error has left it.
    serving: RefCell<Vec<Rc<Lane>>>,
    was_stopping: Cell<bool>,
    signals_seen: Cell<u32>,
    is_closed: Cell<bool>,
    /// The PHP values of the runs that were under way when the request ended.
    left: RefCell<Vec<Box<dyn Any>>>,
}

impl Worker {
    /// A store that is down is waited for. One that refuses each task is an error now.
    pub fn new(scheduler: &Obj<Scheduler>) -> Result<Self> {
        let access = StoreAccess::new(scheduler.settings()?).map_err(Error::System)?;
        let shared = Shared { scheduler: scheduler.clone(), access, capacity: RefCell::default() };
        let (lanes, lookout, serving, was_stopping, signals_seen, is_closed, left) = Default::default();
        let worker = Self { shared, lanes, lookout, serving, was_stopping, signals_seen, is_closed, left };
        worker.define_all()?;
        worker.log_troubles();
        Ok(worker)
    }

    fn define_all(&self) -> Result<()> {
        self.lanes.add_new(&self.shared);
        let all = self.lanes.all();
        let mut refusals = define(&self.shared, &self.lanes, &all)?;
        refusals.retain(|error| !matches!(error, store::Error::Outage { .. }));
        if refusals.len() == all.len() && !all.is_empty() { Err(refusals.swap_remove(0).into()) } else { Ok(()) }
    }

    fn take_orders(&self) {
        let (shared, orders) = (&self.shared, &self.shared.scheduler.orders);
        if orders.look.take() {
            self.lanes.add_new(shared);
            shared.access.is_in_memory.then(|| self.lookout.ring_for_all());
        }
        let signals = orders.signals();
        orders.stop.set(orders.is_stopping());
        // A lane that has had its turn during a stop has left the rota.
        if self.was_stopping.replace(orders.is_stopping()) != orders.is_stopping() {
            self.lanes.all().iter().for_each(|lane| self.lanes.review(shared, lane));
        }
        if orders.kill.take() | (self.signals_seen.replace(signals) < signals && signals > 1) {
            self.lanes.with_children().iter().for_each(|lane| lane.executor.kill());
        }
    }

    /// Takes in all that may give a lane something to do, and says how many are waiting for a turn.
    fn gather(&self) -> usize {
        let (shared, lanes) = (&self.shared, &self.lanes);
        for lane in self.serving.take() {
            lane.desk.lose_in_hand(&shared.access);
            lanes.review(shared, &lane);
        }
        self.take_orders();
        self.lookout.take_news(shared, lanes);
        for lane in lanes.with_children().iter().filter(|lane| lane.executor.collect(shared, &lane.desk)) {
            lanes.review(shared, lane);
        }
        let released = shared.capacity.borrow_mut().release(shared.access.local_now());
        for lane in released.into_iter().map(|place| lanes.at(place)) {
            lane.is_waiting.set(false);
            lanes.review(shared, &lane);
        }
        lanes.rota.borrow_mut().wake(shared.access.local_now())
    }

    /// Gives a turn to each lane that is waiting for one, and then defines all that need it at once.
    fn pass(&self, round: &Round, ran: &Cell<usize>, end: Nanos) -> Result<()> {
        for turn in 0..self.gather() {
            let goes_on = round.goes_on() && (turn == 0 || Clock::Boot.now() < end);
            let Some(place) = goes_on.then(|| self.lanes.rota.borrow_mut().take_turn()).flatten() else { break };
            self.serve(&self.lanes.at(place), round, ran)?;
        }
        let undefined = self.serving.borrow().clone();
        if round.goes_on() && !undefined.is_empty() {
            define(&self.shared, &self.lanes, &undefined).map(drop).or_else(|throw| round.report(throw, 0))?;
        }
        Ok(())
    }

    fn serve(&self, lane: &Rc<Lane>, round: &Round, ran: &Cell<usize>) -> Result<()> {
        let (shared, lanes) = (&self.shared, &self.lanes);
        let turn = Turn { shared, desk: &lane.desk, round, store: lane.store(&shared.access), ran };
        self.serving.borrow_mut().push(lane.clone());
        let served = lane.take_turn(&turn);
        if !shared.access.is_ours() {
            return if let Err(Fault::Php(throw)) = served { Err(throw) } else { Ok(()) };
        }
        self.was_stopping.set(self.was_stopping.get() || shared.scheduler.orders.is_stopping());
        match &served {
            Ok(()) if turn.store.is_some() && lane.must_define.get() && turn.may_begin() => return Ok(()),
            Ok(()) if turn.store.is_some() => lanes.succeed(lane),
            Err(Fault::Store(error)) => lanes.fail(shared, lane, error),
            Ok(()) | Err(Fault::Php(_)) => {}
        }
        self.serving.borrow_mut().pop();
        lanes.review(shared, lane);
        if let Err(Fault::Php(throw)) = served { round.report(throw, 0) } else { Ok(()) }
    }

    fn log_troubles(&self) {
        let lines = self.lanes.troubles.borrow_mut().take_lines();
        lines.iter().for_each(|line| engine::log(line));
    }

    fn is_done(&self) -> bool {
        self.shared.scheduler.orders.is_stopping() && self.lanes.are_idle()
    }
}

impl Source for Worker {
    fn due(&self) -> Wake {
        let Shared { scheduler, access, capacity } = &self.shared;
        let orders = &scheduler.orders;
        if self.is_closed.get() {
            return Wake::NEVER;
        }
        let has_orders = orders.look.get() || orders.kill.get() || orders.signals() > self.signals_seen.get();
        let is_unsettled = self.was_stopping.get() != orders.is_stopping() || !self.serving.borrow().is_empty();
        if has_orders || is_unsettled || self.is_done() {
            return Wake::AT_ONCE;
        }
        match [self.lanes.rota.borrow().due(), self.lookout.due(), capacity.borrow().due()].into_iter().flatten().min()
        {
            Some(due) if due <= access.local_now() => Wake::AT_ONCE,
            // Only a store in memory goes by a frozen clock.
            Some(due) if access.is_in_memory || !is_script_frozen() => Wake { steady: None, wall: Some(nanos(due)) },
            _ => Wake::NEVER,
        }
    }

    fn is_pending(&self) -> bool {
        !self.is_closed.get()
    }

    fn has_outside_events(&self) -> bool {
        self.is_pending() && (!self.shared.access.is_frozen() || !self.lanes.with_children().is_empty())
    }

    /// It lasts until no batch is midway, but leaves time for the script's timers.
    fn dispatch(&self, round: &Round) -> Result<usize> {
        let (access, ran) = (&self.shared.access, Cell::new(0));
        let end = if access.is_frozen() { Nanos::MAX } else { Clock::Boot.now() + BATCH_TIME };
        while !self.is_closed.get() && round.goes_on() {
            self.pass(round, &ran, end)?;
            if !access.is_ours() {
                break;
            }
            self.log_troubles();
            if self.is_done() {
                self.close();
            }
            if !self.lanes.any_midway() || Clock::Boot.now() >= end {
                break;
            }
        }
        Ok(ran.get())
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.shared.access.with_descriptors(|fds| fds.iter().try_for_each(|&fd| each(fd)))?;
        self.lanes.all().iter().try_for_each(|lane| lane.executor.descriptors(each))
    }

    fn close(&self) {
        if self.is_closed.replace(true) {
            return;
        }
        let access = &self.shared.access;
        for lane in self.lanes.all() {
            self.left.borrow_mut().push(lane.executor.close(&self.shared, &lane.desk));
            lane.desk.abandon(access);
            if !lane.is_barred.get()
                && let Err(error) = lane.desk.claims.settle(&*access.store)
            {
                self.lanes.fail(&self.shared, &lane, &error);
            }
        }
        self.log_troubles();
        access.close();
        self.shared.scheduler.orders.working_in.set(None);
    }
}
