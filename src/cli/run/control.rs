//! A worker's ear for its supervisor, and for the signals that are sent to the worker itself.

use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::BorrowedFd;

use super::messages::{Order, READY};
use crate::os::relaunch::Line;
use crate::os::signal::Signal;
use crate::os::trap::Trap;
use crate::reactor::{Round, Source};
use crate::timer::Wake;
use crate::worker::Scheduler;
use crate::zend::{Obj, Result};

/// Orders are no signals, because systemd sends its SIGTERM to each process, and a second one kills.
pub struct Control {
    /// Until the supervisor has gone.
    line: RefCell<Option<Line>>,
    traps: [Trap; 2],
    scheduler: Obj<Scheduler>,
    at_start: Option<Obj<Scheduler>>,
    obeyed: Cell<Option<Order>>,
}

impl Control {
    pub fn new(line: Line, scheduler: Obj<Scheduler>, at_start: Option<Obj<Scheduler>>) -> Self {
        let traps = [Signal::SIGTERM, Signal::SIGINT].map(|signal| Trap::set(signal, false));
        Self { line: RefCell::new(Some(line)), traps, scheduler, at_start, obeyed: Cell::new(None) }
    }

    pub fn report_ready(&self) {
        self.line.borrow().iter().for_each(|line| line.send(READY));
    }

    pub fn obeyed(&self) -> Option<Order> {
        self.obeyed.get()
    }

    fn signalled(&self) -> Option<Order> {
        match self.traps.iter().map(Trap::count).sum() {
            0 => None,
            1 => Some(Order::Stop),
            _ => Some(Order::Kill),
        }
    }

    fn ordered(&self) -> Option<Order> {
        let (bytes, is_open) = self.line.borrow().as_ref()?.receive();
        let orphaned = self.line.borrow_mut().take_if(|_| !is_open).map(|_| Order::Stop);
        bytes.into_iter().filter_map(Order::from_byte).chain(orphaned).max()
    }
}

impl Source for Control {
    fn due(&self) -> Wake {
        if self.signalled() > self.obeyed() { Wake::AT_ONCE } else { Wake::NEVER }
    }

    fn is_pending(&self) -> bool {
        true
    }

    fn dispatch(&self, _: &Round) -> Result<usize> {
        let Some(order) = self.ordered().max(self.signalled()).filter(|&order| Some(order) > self.obeyed()) else {
            return Ok(0);
        };
        self.obeyed.set(Some(order));
        for scheduler in self.at_start.iter().filter(|_| order != Order::Retire).chain([&self.scheduler]) {
            if order == Order::Kill { scheduler.kill() } else { scheduler.stop() }
        }
        Ok(0)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.line.borrow().iter().filter_map(Line::descriptor).try_for_each(each)
    }
}
