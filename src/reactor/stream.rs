//! The descriptor that is readable when something is due: `Timer::stream()` hands out a duplicate
//! of it, and `Timer::loop()` sleeps on it.

use std::cell::Cell;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use super::{Error, Local, clock, dispatch, job, local, wake};
use crate::os::Waker;
use crate::os::signal::Blocked;
use crate::timer::Wake;
use crate::zend::{Result, Stream, engine};

thread_local! {
    static WAKER: Local<Option<Waker>> = const { local(None) };
    /// What the waker is set to.
    static SET_TO: Cell<Wake> = const { Cell::new(Wake::NEVER) };
    static STREAM: Local<Option<Stream>> = const { local(None) };
}

/// The same stream each time, until the script closes it.
pub fn get() -> Result<Stream> {
    engine::require_request()?;
    let stream = match STREAM.with(|stream| stream.borrow().clone()).filter(Stream::is_open) {
        Some(open) => open,
        None => {
            let fd = with_waker(|waker| waker.as_fd().try_clone_to_owned())?;
            Stream::reading(fd).ok_or(Error::System(io::ErrorKind::OutOfMemory.into()))?
        }
    };
    drop(STREAM.with(|slot| slot.replace(Some(stream.clone()))));
    with_waker(set_for_stream)?;
    Ok(stream)
}

#[inline]
pub(super) fn exists() -> bool {
    STREAM.with(|stream| stream.borrow().is_some())
}

pub(super) fn update() {
    // Only a forked child with no descriptors left can fail here, and `get` would tell it so.
    let _ = with_waker(set_for_stream);
}

/// A dispatch may be parked in a fiber. Until it ends, waking the caller's loop would only spin it.
fn set_for_stream(waker: &mut Waker) -> io::Result<()> {
    let wake = if dispatch::is_dispatching() { Wake::NEVER } else { wake::next() };
    if wake == SET_TO.get() { Ok(()) } else { set(waker, wake) }
}

fn set(waker: &mut Waker, wake: Wake) -> io::Result<()> {
    SET_TO.set(wake);
    if wake.has_come(clock::system()) { waker.set_ready() } else { waker.set(wake.steady, wake.wall) }
}

/// Sleeps until then, or until a signal is handled.
pub(super) fn sleep(wake: Wake, signals: &Blocked) -> Result<()> {
    Ok(with_waker(|waker| {
        set(waker, wake)?;
        signals.wait(Some(waker.as_fd()), None)
    })?)
}

/// Also be readable when a job that has just been started ends.
pub(super) fn watch(pipe: BorrowedFd) -> io::Result<()> {
    WAKER.with(|waker| {
        waker.borrow().iter().filter(|waker| !waker.is_inherited()).try_for_each(|waker| waker.watch(pipe))
    })
}

/// Closes the descriptors that only `Timer::loop()` needed.
pub(super) fn close_if_unused() {
    if !exists() {
        WAKER.with(|waker| waker.take());
    }
}

fn with_waker<T>(action: impl FnOnce(&mut Waker) -> io::Result<T>) -> std::result::Result<T, Error> {
    WAKER.with(|slot| {
        let mut slot = slot.borrow_mut();
        let waker = match &mut *slot {
            Some(waker) if !waker.is_inherited() => waker,
            slot => slot.insert(new_waker()?),
        };
        Ok(action(waker)?)
    })
}

fn new_waker() -> io::Result<Waker> {
    let waker = Waker::new()?;
    job::started::for_each_pipe(|pipe| waker.watch(pipe))?;
    SET_TO.set(Wake::NEVER);
    // In a forked child, the stream still stands for the parent's waker.
    STREAM.with(|stream| stream.borrow().iter().for_each(|stream| stream.redirect(waker.as_fd())));
    Ok(waker)
}

pub(super) fn end_request() -> impl Sized {
    WAKER.with(|waker| waker.take());
    STREAM.with(|stream| stream.take())
}
