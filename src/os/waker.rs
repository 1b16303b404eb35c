//! One descriptor that becomes readable at a time on either clock.
//!
//! The times are absolute, so the kernel itself follows steps of the wall clock.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent, EpollFlags};
use nix::sys::eventfd::{EfdFlags, EventFd};
use nix::sys::timerfd::{ClockId, Expiration, TimerFd, TimerFlags, TimerSetTimeFlags};

use super::clock::expiry;
use super::descriptor::Placeholders;
use super::fork;
use super::nanos::Nanos;

pub struct Waker {
    epoll: Epoll,
    steady: TimerFd,
    wall: TimerFd,
    wall_is_set: bool,
    /// A timer that is set to a past time takes a moment to fire. This is readable at once.
    ready: EventFd,
    is_ready: bool,
    generation: u32,
}

impl Waker {
    pub fn new() -> io::Result<Self> {
        let _placeholders = Placeholders::new()?;
        let timer = |clock| TimerFd::new(clock, TimerFlags::TFD_CLOEXEC | TimerFlags::TFD_NONBLOCK);
        let waker = Self {
            epoll: Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC)?,
            steady: timer(ClockId::CLOCK_MONOTONIC)?,
            wall: timer(ClockId::CLOCK_REALTIME)?,
            wall_is_set: false,
            ready: EventFd::from_flags(EfdFlags::EFD_CLOEXEC | EfdFlags::EFD_NONBLOCK)?,
            is_ready: false,
            generation: fork::generation(),
        };
        for fd in [waker.steady.as_fd(), waker.wall.as_fd(), waker.ready.as_fd()] {
            waker.watch(fd)?;
        }
        Ok(waker)
    }

    /// A forked child shares these files with its parent, and must not use them.
    pub fn is_inherited(&self) -> bool {
        self.generation != fork::generation()
    }

    /// Also be readable when `fd` is, until that is closed.
    pub fn watch(&self, fd: BorrowedFd) -> io::Result<()> {
        Ok(self.epoll.add(fd, EpollEvent::new(EpollFlags::EPOLLIN, 0))?)
    }

    pub fn unwatch(&self, fd: BorrowedFd) -> io::Result<()> {
        Ok(self.epoll.delete(fd)?)
    }

    pub fn set_ready(&mut self) -> io::Result<()> {
        if !self.is_ready {
            self.ready.write(1)?;
            self.is_ready = true;
        }
        Ok(())
    }

    /// Stops being readable until one of these times.
    pub fn set(&mut self, steady: Option<Nanos>, wall: Option<Nanos>) -> io::Result<()> {
        let set =
            |timer: &TimerFd, at| timer.set(Expiration::OneShot(expiry(at)), TimerSetTimeFlags::TFD_TIMER_ABSTIME);
        set(&self.steady, steady)?;
        if wall.is_some() || self.wall_is_set {
            set(&self.wall, wall)?;
            self.wall_is_set = wall.is_some();
        }
        if self.is_ready {
            self.ready.read()?;
            self.is_ready = false;
        }
        Ok(())
    }
}

impl AsFd for Waker {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.epoll.0.as_fd()
    }
}
