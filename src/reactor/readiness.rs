//! The descriptor that is readable when something is due: `Timer::stream()` hands out a duplicate
//! of it, and `Timer::loop()` sleeps on it.

use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use super::clock::system_now;
use super::source::Sources;
use crate::os::Waker;
use crate::os::signal::Blocked;
use crate::timer::Wake;
use crate::zend::Stream;

pub(super) struct Readiness {
    waker: RefCell<Option<Waker>>,
    /// What the waker is set to.
    set_to: Cell<Wake>,
    stream: RefCell<Option<Stream>>,
    is_muted: Cell<bool>,
}

impl Readiness {
    pub const fn new() -> Self {
        Self {
            waker: RefCell::new(None),
            set_to: Cell::new(Wake::NEVER),
            stream: RefCell::new(None),
            is_muted: Cell::new(false),
        }
    }

    /// The same stream each time, until the script closes it.
    pub fn stream(&self, sources: &Sources) -> io::Result<Stream> {
        let open = self.stream.borrow().clone().filter(Stream::is_open);
        let fd =
            self.with_waker(sources, |waker| open.is_none().then(|| waker.as_fd().try_clone_to_owned()).transpose())?;
        let stream = open.or_else(|| Stream::reading(fd?)).ok_or(io::ErrorKind::OutOfMemory)?;
        drop(self.stream.replace(Some(stream.clone())));
        Ok(stream)
    }

    #[inline]
    pub fn has_stream(&self) -> bool {
        self.stream.borrow().is_some()
    }

    /// Makes it readable then, and not before.
    pub fn set(&self, wake: Wake, sources: &Sources) -> io::Result<()> {
        self.with_waker(sources, |waker| if wake == self.set_to.get() { Ok(()) } else { self.set_waker(waker, wake) })
    }

    /// Sleeps until then, or until a source's descriptor is readable or a signal is handled.
    pub fn sleep(&self, wake: Wake, sources: &Sources, signals: &Blocked) -> io::Result<()> {
        self.with_waker(sources, |waker| {
            self.set_waker(waker, wake)?;
            signals.wait([waker.as_fd()], None)
        })
    }

    /// Also be readable when `fd` is.
    pub fn watch(&self, fd: BorrowedFd) -> io::Result<()> {
        self.waker.borrow().iter().filter(|waker| !waker.is_inherited()).try_for_each(|waker| waker.watch(fd))
    }

    /// Stops being readable for the sources' descriptors, until [`Self::unmute`].
    pub fn mute(&self, sources: &Sources) {
        if self.has_stream() {
            self.is_muted.set(true);
            self.for_each_descriptor(sources, Waker::unwatch);
        }
    }

    pub fn unmute(&self, sources: &Sources) {
        if self.is_muted.take() {
            self.for_each_descriptor(sources, Waker::watch);
        }
    }

    /// Closes the descriptors that only `Timer::loop()` needed.
    pub fn close_if_unused(&self) {
        if !self.has_stream() {
            self.waker.take();
        }
    }

    /// Returns the PHP value that it held.
    pub fn reset(&self) -> impl Sized + use<> {
        self.waker.take();
        self.stream.take()
    }

    /// `step` fails for one that is as it should be already.
    fn for_each_descriptor(&self, sources: &Sources, step: fn(&Waker, BorrowedFd) -> io::Result<()>) {
        if let Some(waker) = self.waker.borrow().as_ref().filter(|waker| !waker.is_inherited()) {
            let _ = sources.for_each_descriptor(|fd| step(waker, fd).or(Ok(())));
        }
    }

    fn set_waker(&self, waker: &mut Waker, wake: Wake) -> io::Result<()> {
        self.set_to.set(wake);
        if wake.has_come(system_now()) { waker.set_ready() } else { waker.set(wake.steady, wake.wall) }
    }

    fn with_waker<T>(&self, sources: &Sources, step: impl FnOnce(&mut Waker) -> io::Result<T>) -> io::Result<T> {
        step(match &mut *self.waker.borrow_mut() {
            Some(waker) if !waker.is_inherited() => waker,
            slot => slot.insert(self.new_waker(sources)?),
        })
    }

    fn new_waker(&self, sources: &Sources) -> io::Result<Waker> {
        let waker = Waker::new()?;
        sources.for_each_descriptor(|fd| waker.watch(fd))?;
        self.set_to.set(Wake::NEVER);
        // In a forked child, the stream still stands for the parent's waker.
        self.stream.borrow().iter().for_each(|stream| stream.redirect(waker.as_fd()));
        Ok(waker)
    }
}
