//! Hears of new earliest entries, through a thread that subscribes to the namespace's channel.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::os::{self, chime::Chime};
use crate::redis::{Event, Subscriber};
use crate::store::name::Name;
use crate::store::{Bell, Rung};

/// Before connecting again.
const PAUSE: Duration = Duration::from_millis(250);

pub struct ChannelBell(Arc<Shared>);

struct Shared {
    /// `None` is for all tasks.
    rung: Mutex<BTreeSet<Option<Name>>>,
    chime: Chime,
    stop: Chime,
}

impl ChannelBell {
    pub fn start(subscriber: Subscriber) -> io::Result<Self> {
        let shared = Arc::new(Shared { rung: Mutex::default(), chime: Chime::new()?, stop: Chime::new()? });
        let bell = Self(shared.clone());
        os::spawn("mexti-bell", move || shared.listen(subscriber))?;
        Ok(bell)
    }
}

impl Shared {
    fn rung(&self) -> MutexGuard<'_, BTreeSet<Option<Name>>> {
        self.rung.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn listen(&self, mut subscriber: Subscriber) {
        loop {
            match subscriber.wait(Some(self.stop.as_fd()), Instant::now() + Duration::from_secs(3600)) {
                Ok(Event::Subscribed) => self.ring(None),
                Ok(Event::Message { payload, .. }) => self.ring(Name::new(payload)),
                Ok(Event::Nothing) if self.stop.take() => return,
                Ok(Event::Nothing) => {}
                Err(_) if self.stop.take() => return,
                Err(_) => thread::sleep(PAUSE),
            }
        }
    }

    fn ring(&self, task: Option<Name>) {
        if self.rung().insert(task) {
            self.chime.ring();
        }
    }
}

impl Bell for ChannelBell {
    fn descriptor(&self) -> BorrowedFd<'_> {
        self.0.chime.as_fd()
    }

    fn take(&self) -> Rung {
        self.0.chime.take();
        let rung = std::mem::take(&mut *self.0.rung());
        rung.into_iter().collect::<Option<_>>().map_or(Rung::ForAll, Rung::For)
    }
}

impl Drop for ChannelBell {
    fn drop(&mut self) {
        self.0.chime.mute();
        self.0.stop.ring();
    }
}
