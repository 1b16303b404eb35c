//! The reactor: all that a request keeps for its timers and other events.

use std::cell::RefCell;
use std::io;
use std::mem::{self, ManuallyDrop};
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use super::alarm::Alarm;
use super::alarm_handler::AlarmHandler;
use super::clock::ScriptClock;
use super::readiness::Readiness;
use super::round::{Progress, Round};
use super::source::{Source, Sources};
use super::timers::Timers;
use crate::os::file;
use crate::os::signal::Signal;
use crate::timer::{Nanos, Now, Wake};
use crate::zend::{Callback, Result, Throw, engine};

thread_local! {
    /// It is not dropped with its thread, when PHP is already gone, but reset after each request.
    static REACTOR: ManuallyDrop<Reactor> = const { ManuallyDrop::new(Reactor::new()) };
}

/// PHP code may come back here from inside any call, so each part is borrowed only for steps that run no PHP.
pub struct Reactor {
    pub clock: ScriptClock,
    pub(super) timers: Timers,
    pub(super) sources: Sources,
    pub(super) progress: Progress,
    pub(super) readiness: Readiness,
    pub(super) alarm: RefCell<Option<Alarm>>,
    pub(super) alarm_handler: AlarmHandler,
}

/// Lends this request's reactor.
#[inline(always)]
pub fn with<T>(action: impl FnOnce(&Reactor) -> T) -> T {
    REACTOR.with(|reactor| action(reactor))
}

/// Lends the timers to look at.
#[inline(always)]
pub fn read_timers<T>(action: impl FnOnce(&Timers, &ScriptClock) -> T) -> T {
    with(|reactor| {
        reactor.timers.drop_abandoned();
        action(&reactor.timers, &reactor.clock)
    })
}

/// Lends the timers to set, move or clear.
#[inline(always)]
pub fn change_timers<T>(action: impl FnOnce(&Timers, &ScriptClock) -> T) -> T {
    with(|reactor| reactor.change(|| read_timers(action)))
}

/// The time on the script's clock.
pub fn now() -> Now {
    with(|reactor| reactor.clock.now())
}

/// The Unix time on the script's clock.
pub fn this_second() -> i64 {
    with(|reactor| reactor.clock.wall().whole_seconds())
}

impl Reactor {
    const fn new() -> Self {
        Self {
            clock: ScriptClock::new(),
            timers: Timers::new(),
            sources: Sources::new(),
            progress: Progress::new(),
            readiness: Readiness::new(),
            alarm: RefCell::new(None),
            alarm_handler: AlarmHandler::new(),
        }
    }

    /// When there is next something to dispatch, on the script's clock. Each driver goes by this.
    pub(super) fn due(&self) -> Wake {
        self.sources.list().iter().fold(self.timers.due(), |earliest, source| earliest.or(source.due()))
    }

    /// Runs a round, and returns how many callbacks ran: none, if this is inside another round.
    pub fn dispatch(&self) -> Result<usize> {
        self.timers.drop_abandoned();
        Throw::check()?;
        let Some(round) = self.change(|| self.progress.begin_round(&self.clock)) else {
            // Until that round ends, as when its fiber is resumed, nothing can read what woke the caller.
            self.readiness.mute(&self.sources);
            return Ok(0);
        };
        self.timers.begin_round(self.clock.now());
        let ran = self.run(&round);
        self.change(|| round.end());
        ran
    }

    /// Makes a change to what is due, and tells the drivers that wait outside our code.
    #[inline(always)]
    pub fn change<T>(&self, change: impl FnOnce() -> T) -> T {
        let result = change();
        if self.readiness.has_stream() || self.alarm.borrow().is_some() {
            self.tell_drivers();
        }
        result
    }

    /// Dispatches the source from now on, for as long as it is pending.
    pub fn add(&self, source: Rc<dyn Source>) -> io::Result<()> {
        if self.sources.list().iter().any(|known| Rc::ptr_eq(known, &source)) {
            return Ok(());
        }
        self.change(|| self.sources.list().push(source.clone()));
        source.descriptors(&mut |fd| self.watch(fd))
    }

    pub fn find<T: Source>(&self) -> Option<Rc<T>> {
        self.sources.find()
    }

    /// Wakes the drivers when a source's descriptor gets something to read, until it is closed.
    pub fn watch(&self, fd: BorrowedFd) -> io::Result<()> {
        self.readiness.watch(fd)?;
        self.with_alarm(|_| file::signal_when_readable(fd, Signal::SIGALRM)).unwrap_or(Ok(()))
    }

    pub fn rounds(&self) -> usize {
        self.progress.rounds.get()
    }

    pub fn on_error(&self, handler: Option<Callback>) -> Result<()> {
        engine::require_request()?;
        drop(self.progress.on_error.replace(handler));
        Ok(())
    }

    /// To timers that exist, a given wall time is a step of the wall clock.
    pub fn freeze(&self, wall: Option<Nanos>) -> Result<()> {
        engine::require_request()?;
        let now = self.clock.now();
        // Whole microseconds, as in PHP's dates, so that `at(now())` is exactly now.
        let wall = wall.unwrap_or(now.wall - Nanos(now.wall.0.rem_euclid(1000)));
        self.change(|| self.clock.freeze_at(Now { wall, ..now }));
        Ok(())
    }

    pub fn unfreeze(&self) {
        self.change(|| self.clock.unfreeze());
    }

    /// Puts all back as it was before the request. Releasing a PHP value may be fatal, so those are
    /// handed over, for the caller to drop last.
    pub fn end_request(&self) -> impl Sized + use<> {
        self.clock.reset();
        (self.stop_drivers(), self.timers.reset_all())
    }

    /// In a job's child: forgets what is the parent's, without releasing any of it.
    pub fn disown(&self) {
        mem::forget((self.stop_drivers(), self.timers.take_all()));
    }

    /// A forked child has no alarm until it calls `run()` itself.
    pub(super) fn with_alarm<T>(&self, action: impl FnOnce(&mut Alarm) -> T) -> Option<T> {
        self.alarm.borrow_mut().as_mut().filter(|alarm| !alarm.is_inherited()).map(action)
    }

    /// Whether a driver is at work already, so that a signal would be of no use.
    pub fn is_driven(&self) -> bool {
        self.progress.is_in_round() || self.progress.is_looping()
    }

    fn run(&self, round: &Round) -> Result<usize> {
        let sources = self.sources.list().clone();
        let mut ran = 0;
        for source in sources {
            ran += source.dispatch(round)?;
        }
        drop(self.sources.take_finished());
        Throw::check()?;
        Ok(ran + self.timers.dispatch(round)?)
    }

    #[inline(never)]
    fn tell_drivers(&self) {
        // Rounds don't nest, so until this one ends, waking anyone would only make them spin.
        let due = if self.progress.is_in_round() { Wake::NEVER } else { self.clock.to_system(self.due()) };
        if !self.progress.is_in_round() {
            self.readiness.unmute(&self.sources);
        }
        if self.readiness.has_stream() {
            // Only a forked child with no descriptors left can fail here, and `stream()` tells it so.
            let _ = self.readiness.set(due, &self.sources);
        }
        self.with_alarm(|alarm| if self.is_driven() { alarm.silence() } else { alarm.set(due) });
    }

    fn stop_drivers(&self) -> impl Sized + use<> {
        // The sources go first, since their descriptors may send SIGALRM.
        let sources = mem::take(&mut *self.sources.list());
        sources.iter().for_each(|source| source.close());
        self.alarm.take();
        (sources, self.alarm_handler.reset(), self.readiness.reset(), self.progress.reset())
    }
}
