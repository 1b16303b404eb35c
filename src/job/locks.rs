//! The request's locks. One that is held is kept here, whether or not the script keeps its object.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::rc::Rc;

use crate::lock::{self, Backend, FileBackend, Hold, RedisBackend};
pub use crate::lock::{Error, Holder};
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::reactor;
use crate::redis::{Surroundings, Url};
use crate::timer::{MILLISECOND, Nanos};
use crate::zend::{Callback, Result, engine, era, ini};

/// A waiter asks again after a millisecond at first, and at least this often.
const LONGEST_PAUSE: Nanos = Nanos::from_millis(20);

thread_local! {
    static HELD: ManuallyDrop<RefCell<BTreeMap<*const Lock, Rc<Lock>>>> = const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
}

/// A job's lock as its task sees it: the keeper holds it.
pub(super) trait HeldElsewhere {
    /// `None` unless it is held.
    fn token(&self) -> Option<i64>;

    fn release(&self);
}

pub struct Lock {
    backend: Box<dyn Backend>,
    /// For a file, which is subject to `open_basedir`.
    file: Option<FileBackend>,
    hold: RefCell<Option<Box<dyn Hold>>>,
    keeper: RefCell<Option<Rc<dyn HeldElsewhere>>>,
    /// An era, and how many calls of `run()` that began in it are yet to end and share the release.
    runs: Cell<(u32, usize)>,
}

impl Lock {
    /// A relative path is fixed now, so that `chdir()` does not change which lock this is.
    pub fn file(path: &Path) -> Result<Self> {
        let backend = match path.is_absolute() {
            true => FileBackend(path.into()),
            false => match engine::working_directory() {
                Some(directory) => FileBackend(directory.join(path)),
                None => return Err(FileBackend(path.into()).error("the working directory is gone").into()),
            },
        };
        Ok(Self::new(Box::new(backend.clone()), Some(backend)))
    }

    pub fn redis(url: &str, name: &[u8], ttl: Nanos) -> Result<Self> {
        engine::require_request()?;
        let url = Url::parse(url, &surroundings()).map_err(Error::Url)?;
        Ok(Self::new(Box::new(RedisBackend::new(url, name, ttl)), None))
    }

    fn new(backend: Box<dyn Backend>, file: Option<FileBackend>) -> Self {
        Self { backend, file, hold: RefCell::new(None), keeper: RefCell::new(None), runs: Cell::new((0, 0)) }
    }

    pub fn name(&self) -> String {
        self.backend.name()
    }

    pub fn acquire(self: &Rc<Self>, wait: Nanos) -> Result<bool> {
        let (end, mut pause) = (Clock::Steady.now() + wait, MILLISECOND);
        while !self.try_acquire()? {
            let left = end - Clock::Steady.now();
            if left <= Nanos::ZERO {
                return Ok(false);
            }
            Blocked::all().wait([], Some(pause.min(left))).map_err(reactor::Error::System)?;
            engine::handle_interrupt()?;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        Ok(true)
    }

    /// Returns false if it was not acquired. A lock that was held before stays held.
    /// Calls in several fibers may end in any order, so the last to end releases it.
    pub fn run(self: &Rc<Self>, work: &Callback, wait: Nanos) -> Result<bool> {
        let was_held = self.token().is_some();
        if !was_held && !self.acquire(wait)? {
            return Ok(false);
        }
        if was_held && self.count_runs(0) == 0 {
            return work.call(&[]).map(|()| true);
        }
        self.count_runs(1);
        let worked = work.call(&[]);
        if self.count_runs(-1) == 0 {
            self.release();
        }
        worked.map(|()| true)
    }

    /// Returns the new count.
    fn count_runs(&self, change: isize) -> usize {
        let (began, count) = self.runs.get();
        let count = if began == era() { count } else { 0 }.saturating_add_signed(change);
        self.runs.set((era(), count));
        count
    }

    fn try_acquire(self: &Rc<Self>) -> Result<bool> {
        if self.token().is_some() {
            return Ok(true);
        }
        engine::require_request()?;
        // A lease that we no longer trust may still be in Redis.
        self.release();
        let Some(hold) = self.permit().and_then(|()| self.backend.try_acquire(std::process::id()))? else {
            return Ok(false);
        };
        self.hold.replace(Some(hold));
        HELD.with(|held| held.borrow_mut().insert(Rc::as_ptr(self), self.clone()));
        Ok(true)
    }

    pub fn release(self: &Rc<Self>) {
        self.keeper.take().inspect(|keeper| keeper.release());
        if self.hold.take().is_some() {
            HELD.with(|held| held.borrow_mut().remove(&Rc::as_ptr(self)));
        }
    }

    /// `None` unless it is held.
    pub fn token(&self) -> Option<i64> {
        let own = self.hold.borrow().as_ref().filter(|hold| hold.is_valid()).map(|hold| hold.token());
        own.or_else(|| self.keeper.borrow().as_ref()?.token())
    }

    pub fn holder(&self) -> Result<Option<Holder>> {
        Ok(self.permit().and_then(|()| self.backend.holder())?)
    }

    /// Fails if the script may not use it.
    pub(super) fn permit(&self) -> std::result::Result<(), Error> {
        match &self.file {
            Some(file) if !engine::may_open(&file.0) => Err(file.error("open_basedir does not allow it")),
            _ => Ok(()),
        }
    }

    /// For a keeper, once the script is [permitted](Self::permit) to use it.
    pub(super) fn backend(&self) -> &dyn Backend {
        self.backend.as_ref()
    }

    pub(super) fn hold_through(&self, keeper: Rc<dyn HeldElsewhere>) {
        self.keeper.replace(Some(keeper));
    }
}

/// For a Redis URL that the script gives now.
pub fn surroundings() -> Surroundings {
    Surroundings {
        default_cafile: ini::get("openssl.cafile"),
        directory: engine::working_directory().unwrap_or_default(),
    }
}

pub fn end_request() {
    lock::release_all(HELD.with(|held| held.take()).values().filter_map(|lock| lock.hold.take()));
}
