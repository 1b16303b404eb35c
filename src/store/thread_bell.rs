//! A bell that a thread of its own rings.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, ppoll};

use super::contract::{Bell, Rung};
use super::name::Name;
use crate::os::{self, chime::Chime};

pub struct ThreadBell(Arc<Ringer>);

/// The thread's side.
pub struct Ringer {
    /// `None` is for all tasks.
    rung: Mutex<BTreeSet<Option<Name>>>,
    chime: Chime,
    stop: Chime,
}

impl ThreadBell {
    pub fn start(body: impl FnOnce(&Ringer) + Send + 'static) -> io::Result<Self> {
        let ringer = Arc::new(Ringer { rung: Mutex::default(), chime: Chime::new()?, stop: Chime::new()? });
        let bell = Self(ringer.clone());
        os::spawn("mexti-bell", move || body(&ringer))?;
        Ok(bell)
    }
}

impl Ringer {
    /// `None` is for all tasks.
    pub fn ring(&self, task: Option<Name>) {
        if self.rung().insert(task) {
            self.chime.ring();
        }
    }

    /// Readable for good once the bell has been dropped.
    pub fn stop(&self) -> BorrowedFd<'_> {
        self.stop.as_fd()
    }

    /// Waits so long for the bell to be dropped.
    pub fn is_stopped(&self, wait: Duration) -> bool {
        ppoll(&mut [PollFd::new(self.stop(), PollFlags::POLLIN)], Some(wait.into()), None) == Ok(1)
    }

    fn rung(&self) -> MutexGuard<'_, BTreeSet<Option<Name>>> {
        self.rung.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Bell for ThreadBell {
    fn descriptor(&self) -> BorrowedFd<'_> {
        self.0.chime.as_fd()
    }

    fn take(&self) -> Rung {
        self.0.chime.take();
        let rung = std::mem::take(&mut *self.0.rung());
        rung.into_iter().collect::<Option<_>>().map_or(Rung::ForAll, Rung::For)
    }
}

impl Drop for ThreadBell {
    fn drop(&mut self) {
        self.0.chime.mute();
        self.0.stop.ring();
    }
}
