//! The executor for `reuse`: each child takes many runs, a claim of several entries at a time.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use super::desk::{Desk, Underway};
use super::executor::Executor;
use super::fault::Step;
use super::forked::{Forking, plan_of, run_short};
use super::prospect::{AT_ONCE, earlier};
use super::run_object::zone_of;
use super::run_watch::WATCH_INTERVAL;
use super::seat::{Progress, Seat};
use super::shared::Shared;
use super::tenure::{BATCH_TIME, Tenure};
use super::turn::Turn;
use super::{loan, run_input, tender};
use crate::job::{LONGEST_BATCH, Outcome, Remark, ReusedChild, Run, Status, Work};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::reactor;
use crate::store::Micros;
use crate::store::time::micros;
use crate::zend::engine;

pub struct Reused {
    concurrency: usize,
    /// How many runs a child takes.
    runs: usize,
    seats: RefCell<Vec<Seat>>,
    /// How many entries to claim for a child.
    batch_size: Cell<usize>,
    /// For a store in memory, which no other thread can reach: when the runs were last looked after.
    tended_at: Cell<Micros>,
}

impl Reused {
    pub fn new(concurrency: usize, runs: usize) -> Self {
        Self { concurrency, runs, seats: RefCell::default(), batch_size: Cell::new(1), tended_at: Cell::default() }
    }

    /// The one that has worked last, so that those which are not needed end.
    fn free_seat(&self) -> Option<usize> {
        let seats = self.seats.borrow();
        (0..seats.len()).filter(|&index| seats[index].is_free()).max_by_key(|&index| seats[index].idle_since)
    }

    /// Gives the index of the new child's seat. If there is none to be had, the claim has had its due.
    fn add_seat(&self, Turn { shared, desk, .. }: &Turn, tenure: &Arc<Tenure>) -> Step<Option<usize>> {
        let Some(Work::Php(handler)) = shared.scheduler.work(desk.place) else { return Ok(None) };
        let (task, zone, name) = (&desk.task, zone_of(&desk.task)?, desk.task.name.to_string());
        let serve = |input: &[u8]| run_input::serve(&handler, &task.name, &zone, &shared.access.calendars, input);
        let child = match ReusedChild::start(&serve, |body| Run::start(&plan_of(shared, task, &name, tenure, body))) {
            Ok(child) => child,
            Err(outcome) => {
                fail_to_start(shared, desk, tenure, *outcome);
                return Ok(None);
            }
        };
        // If it can't be watched, its news is found in a later round.
        let _ = child.descriptor().map(|fd| reactor::with(|reactor| reactor.watch(fd)));
        shared.capacity.borrow_mut().add_child();
        self.seats.borrow_mut().push(Seat::new(child, self.runs));
        Ok(Some(self.children() - 1))
    }

    /// Takes what the child has done to the desk, and reports it.
    fn attend(&self, turn: &Turn, index: usize) -> Step {
        let (shared, desk) = (turn.shared, turn.desk);
        let keep_time = || self.with_seat(index, |seat| seat.keep_time(shared.scheduler.orders.is_stopping()));
        keep_time();
        while shared.access.is_ours() {
            match self.with_seat(index, |seat| seat.step(shared, desk)) {
                Some(Progress::Recorded) if desk.has_unsealed() => {
                    turn.settle()?;
                    self.with_seat(index, Seat::retire_if_sealing);
                }
                // So that a log has each run's end before the next one's start.
                Some(Progress::Recorded) if shared.scheduler.observer().is_some() => turn.deliver_reports()?,
                Some(Progress::Recorded) => {}
                Some(Progress::Measured(runs, took)) => self.resize_batches(runs, took),
                Some(Progress::None) | None => {
                    keep_time();
                    break;
                }
            }
        }
        Ok(())
    }

    /// PHP code may have closed the worker since the index was had.
    fn with_seat<T>(&self, index: usize, step: impl FnOnce(&mut Seat) -> T) -> Option<T> {
        self.seats.borrow_mut().get_mut(index).map(step)
    }

    /// A batch should take half of its time, so that little is handed back, and other children get their share.
    fn resize_batches(&self, runs: usize, took: Nanos) {
        let fitting = (BATCH_TIME.0 / 2 * runs as i64 / took.0.max(1)) as usize;
        self.batch_size.set(fitting.clamp(1, LONGEST_BATCH.min(self.batch_size.get() * 4)));
    }

    fn remove_vacant(&self, shared: &Shared, desk: &Desk) {
        let vacant: Vec<Seat> = self.seats.borrow_mut().extract_if(.., |seat| seat.is_vacant()).collect();
        for mut seat in vacant {
            shared.capacity.borrow_mut().remove_child();
            match seat.child.take_end().filter(|end| end.status != Status::Completed) {
                Some(end) if end.remark == Some(Remark::Lacked) => run_short(shared, desk, &end),
                Some(Outcome { reason, .. }) => {
                    engine::log(&format!("mexti: a child of the task {} failed between runs: {reason}", desk.task.name))
                }
                None => {}
            }
        }
    }

    fn tenures(&self) -> Vec<(Arc<Tenure>, bool)> {
        self.seats.borrow().iter().filter_map(|seat| Some((seat.loan.as_ref()?.tenure.clone(), false))).collect()
    }
}

impl Executor for Reused {
    fn appetite(&self) -> usize {
        let of_new_child = if self.children() < self.concurrency { self.runs } else { 0 };
        self.batch_size.get().min(self.free_seat().map_or(of_new_child, |index| self.seats.borrow()[index].runs_left))
    }

    fn forks(&self) -> bool {
        true
    }

    fn needs_child(&self) -> bool {
        self.free_seat().is_none()
    }

    fn take(&self, turn: &Turn, tenure: Arc<Tenure>) -> Step {
        if turn.shared.access.is_frozen() {
            return Forking::new(1).take(turn, tenure);
        }
        let has_work = tenure.with_batch(|batch| batch.upcoming().next().is_some());
        let seat = match self.free_seat() {
            _ if !has_work || !turn.may_begin() || !tenure.is_fresh(Clock::Boot.now()) => Ok(None),
            None => turn.desk.with_in_hand(&tenure, || self.add_seat(turn, &tenure)),
            free => Ok(free),
        };
        match seat {
            Ok(Some(index)) => self.seats.borrow_mut()[index].lend(turn.shared, turn.desk, tenure),
            _ if turn.shared.access.is_ours() => turn.desk.hand_back(&tenure),
            _ => {}
        }
        seat.map(drop)
    }

    fn go_on(&self, turn: &Turn) -> Step {
        let access = &turn.shared.access;
        if access.is_in_memory && self.children() > 0 {
            self.tended_at.set(access.local_now());
            tender::tend(&*access.store, &self.tenures());
        }
        let attended = (0..self.children()).try_for_each(|index| self.attend(turn, index));
        if access.is_ours() {
            self.remove_vacant(turn.shared, turn.desk);
        }
        attended
    }

    fn due(&self, shared: &Shared, _: &Desk) -> Option<Micros> {
        let (access, is_stopping, seats) = (&shared.access, shared.scheduler.orders.is_stopping(), self.seats.borrow());
        let delay = seats.iter().filter_map(|seat| seat.due(is_stopping)).min().map(|time| time - Clock::Boot.now());
        let own = delay
            .and_then(|delay| if delay > Nanos::ZERO { Some(access.local_now() + micros(delay)) } else { AT_ONCE });
        let must_tend = access.is_in_memory && seats.iter().any(|seat| seat.loan.is_some());
        earlier(own, must_tend.then(|| self.tended_at.get() + micros(WATCH_INTERVAL)))
    }

    fn children(&self) -> usize {
        self.seats.borrow().len()
    }

    fn collect(&self, _: &Shared, _: &Desk) -> bool {
        self.seats.borrow_mut().iter_mut().fold(false, |any, seat| seat.poll() | any)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.seats.borrow().iter().filter_map(|seat| seat.child.descriptor()).try_for_each(each)
    }

    fn kill(&self) {
        self.seats.borrow().iter().for_each(|seat| seat.child.kill());
    }

    /// The runs that have ended well are recorded, so that they don't run again.
    fn close(&self, shared: &Shared, desk: &Desk) -> Box<dyn Any> {
        for mut seat in self.seats.take() {
            seat.keep_time(true);
            seat.poll();
            while !matches!(seat.step(shared, desk), Progress::None) {}
        }
        Box::new(())
    }
}

/// Unless it was for a lack, that is the first entry's failure, or else it would be tried for ever.
fn fail_to_start(shared: &Shared, desk: &Desk, tenure: &Arc<Tenure>, outcome: Outcome) {
    if outcome.remark == Some(Remark::Lacked) {
        return run_short(shared, desk, &outcome);
    }
    if let Some((attempt, packed)) = tenure.with_batch(loan::begin) {
        let (tenure, started_at) = (tenure.clone(), desk.claims.now(&shared.access));
        desk.end_unshown(&shared.access, Underway { tenure, attempt, shown: Err(packed), started_at }, outcome);
    }
}
