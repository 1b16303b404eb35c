//! Whatever has events for the reactor to dispatch.

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
use std::os::fd::BorrowedFd;
use std::rc::Rc;
use std::{io, mem};

use super::round::Round;
use crate::os::fork;
use crate::timer::Wake;
use crate::zend::Result;

/// Only `dispatch`, and dropping the source, may run PHP. Outside a round, a source changes inside
/// [`Reactor::change`](super::Reactor::change), so that a driver that is asleep hears of it.
pub trait Source: Any {
    /// When it next has something to dispatch, on the script's clock.
    fn due(&self) -> Wake;

    /// Whether it has more to come. That keeps `Timer::loop()` going, and the source in the reactor.
    fn is_pending(&self) -> bool;

    /// Whether it may get something to dispatch while the script's clock stands still.
    fn has_outside_events(&self) -> bool {
        self.is_pending()
    }

    /// Runs what is due, for as long as the round goes on. It is called in each round, whether or
    /// not it is due. Returns how many callbacks count for `Timer::dispatch()`.
    fn dispatch(&self, round: &Round) -> Result<usize>;

    /// Shows the descriptors that are readable when it has something to dispatch before it is due.
    /// `dispatch` must read them until they would block, since under `Timer::run()` only new data
    /// sends a signal. One that it opens later, it gives to [`Reactor::watch`](super::Reactor::watch).
    fn descriptors(&self, _each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        Ok(())
    }

    /// The request ends: it closes those descriptors. Its PHP values go later, when it is dropped.
    fn close(&self) {}
}

/// The sources besides the timers. A forked child has none of its parent's, and releases none.
pub(super) struct Sources {
    list: RefCell<Vec<Rc<dyn Source>>>,
    generation: Cell<u32>,
}

impl Sources {
    pub const fn new() -> Self {
        Self { list: RefCell::new(Vec::new()), generation: Cell::new(0) }
    }

    /// No PHP may run while this is borrowed.
    pub fn list(&self) -> RefMut<'_, Vec<Rc<dyn Source>>> {
        let mut list = self.list.borrow_mut();
        if self.generation.replace(fork::generation()) != fork::generation() {
            mem::forget(mem::take(&mut *list));
        }
        list
    }

    pub fn any_pending(&self) -> bool {
        self.list().iter().any(|source| source.is_pending())
    }

    pub fn any_outside_events(&self) -> bool {
        self.list().iter().any(|source| source.has_outside_events())
    }

    pub fn find<T: Source>(&self) -> Option<Rc<T>> {
        self.list().iter().find_map(|source| (source.clone() as Rc<dyn Any>).downcast().ok())
    }

    /// Hands over those that have nothing more to come.
    pub fn take_finished(&self) -> Vec<Rc<dyn Source>> {
        self.list().extract_if(.., |source| !source.is_pending()).collect()
    }

    pub fn for_each_descriptor(&self, mut each: impl FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.list().iter().try_for_each(|source| source.descriptors(&mut each))
    }
}
