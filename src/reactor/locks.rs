//! The request's locks. One that is held is kept here, whether or not the script keeps its object.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::{Local, local};
use crate::lock::{self, Backend, FileBackend, Hold, RedisBackend};
pub use crate::lock::{Error, Holder};
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::redis::Url;
use crate::timer::{MILLISECOND, Nanos};
use crate::zend::{Result, engine, ini};

/// A waiter asks again after a millisecond at first, and at least this often.
const LONGEST_PAUSE: Nanos = 20 * MILLISECOND;

thread_local! {
    static HELD: Local<BTreeMap<*const Lock, Rc<Lock>>> = const { local(BTreeMap::new()) };
}

pub struct Lock {
    backend: Box<dyn Backend>,
    /// For a file, which is subject to `open_basedir`.
    file: Option<FileBackend>,
    hold: RefCell<Option<Box<dyn Hold>>>,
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
        Ok(Self { backend: Box::new(backend.clone()), file: Some(backend), hold: RefCell::new(None) })
    }

    pub fn redis(url: &str, name: &[u8], ttl: Nanos) -> Result<Self> {
        engine::require_request()?;
        let url = Url::parse(url, &ini::get("openssl.cafile")).map_err(Error::Url)?;
        Ok(Self { backend: Box::new(RedisBackend::new(url, name, ttl)), file: None, hold: RefCell::new(None) })
    }

    pub fn name(&self) -> String {
        self.backend.name()
    }

    pub fn acquire(self: &Rc<Self>, wait: Nanos) -> Result<bool> {
        let (end, mut pause) = (Clock::Steady.now() + wait, MILLISECOND);
        while !self.try_acquire()? {
            let left = end - Clock::Steady.now();
            if left <= 0 {
                return Ok(false);
            }
            Blocked::all().wait(None, Some(pause.min(left))).map_err(super::Error::System)?;
            engine::handle_interrupt()?;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        Ok(true)
    }

    fn try_acquire(self: &Rc<Self>) -> Result<bool> {
        if self.token().is_some() {
            return Ok(true);
        }
        engine::require_request()?;
        // A lease that we no longer trust may still be in Redis.
        self.release();
        let Some(hold) = self.permitted_backend()?.try_acquire(std::process::id())? else { return Ok(false) };
        self.hold.replace(Some(hold));
        HELD.with(|held| held.borrow_mut().insert(Rc::as_ptr(self), self.clone()));
        Ok(true)
    }

    pub fn release(self: &Rc<Self>) {
        if self.hold.take().is_some() {
            HELD.with(|held| held.borrow_mut().remove(&Rc::as_ptr(self)));
        }
    }

    /// `None` unless it is held.
    pub fn token(&self) -> Option<i64> {
        self.with_hold(|hold| hold.token())
    }

    pub fn holder(&self) -> Result<Option<Holder>> {
        Ok(self.permitted_backend()?.holder()?)
    }

    pub(super) fn with_hold<T>(&self, action: impl FnOnce(&mut dyn Hold) -> T) -> Option<T> {
        self.hold.borrow_mut().as_mut().filter(|hold| hold.is_valid()).map(|hold| action(hold.as_mut()))
    }

    fn permitted_backend(&self) -> Result<&dyn Backend> {
        match &self.file {
            Some(file) if !engine::may_open(&file.0) => Err(file.error("open_basedir does not allow it").into()),
            _ => Ok(self.backend.as_ref()),
        }
    }
}

pub(super) fn end_request() {
    lock::release_all(HELD.with(|held| held.take()).values().filter_map(|lock| lock.hold.take()));
}
