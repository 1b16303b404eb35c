//! A worker's native thread. It keeps the leases alive while PHP is busy, tells the store that the
//! worker is alive, and does the waiting during an outage. Times are on the boot clock.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::hold::{Hold, RETRY, lock};
use crate::os::chime::Chime;
use crate::os::{self, clock::Clock};
use crate::store::time::micros;
use crate::store::{Error, Name, Store};
use crate::timer::Nanos;

pub struct Renewer {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

struct Shared {
    store: crate::store::SharedStore,
    worker: String,
    lease: Nanos,
    state: Mutex<State>,
    changed: Condvar,
    /// Rings every third of a lease, and when an outage is over.
    chime: Chime,
}

#[derive(Default)]
struct State {
    holds: Vec<Arc<Hold>>,
    tasks: Vec<Name>,
    attend_at: Nanos,
    /// 0 while the thread is awake.
    asleep_until: Nanos,
    is_down: bool,
    quits: bool,
}

impl Renewer {
    pub fn start(store: crate::store::SharedStore, worker: String, lease: Nanos) -> io::Result<Self> {
        let state = Mutex::new(State { attend_at: Clock::Boot.now() + lease / 3, ..State::default() });
        let shared = Arc::new(Shared { store, worker, lease, state, changed: Condvar::new(), chime: Chime::new()? });
        let own = shared.clone();
        Ok(Self { shared, thread: os::spawn("mexti-renewer", move || own.serve())? })
    }

    /// Readable when it is time to look at all tasks.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.shared.chime.as_fd()
    }

    pub fn take_ring(&self) -> bool {
        self.shared.chime.take()
    }

    pub fn set_tasks(&self, tasks: Vec<Name>) {
        lock(&self.shared.state).tasks = tasks;
    }

    /// Until it is settled.
    pub fn keep(&self, hold: Arc<Hold>) {
        let mut state = lock(&self.shared.state);
        if hold.next_care() < state.asleep_until {
            self.shared.changed.notify_one();
        }
        state.holds.retain(|hold| !hold.is_settled());
        state.holds.push(hold);
    }

    /// PHP's thread leaves the store alone until this one has reached it again.
    pub fn report_outage(&self) {
        let mut state = lock(&self.shared.state);
        (state.is_down, state.attend_at) = (true, state.attend_at.min(Clock::Boot.now() + RETRY));
        self.shared.changed.notify_one();
    }

    pub fn is_down(&self) -> bool {
        lock(&self.shared.state).is_down
    }

    /// Takes the worker out of the count. A thread that is stuck on the store is left to end by itself.
    pub fn quit(self) {
        self.shared.chime.mute();
        lock(&self.shared.state).quits = true;
        self.shared.changed.notify_one();
        let end = Clock::Boot.now() + Nanos::from_millis(1000);
        while !self.thread.is_finished() && Clock::Boot.now() < end {
            thread::sleep(Duration::from_micros(200));
        }
        if self.thread.is_finished() {
            let _ = self.thread.join();
        }
    }
}

impl Shared {
    fn serve(&self) {
        while let Some(holds) = self.wait() {
            holds.iter().filter(|hold| hold.next_care() <= Clock::Boot.now()).for_each(|hold| hold.care(&*self.store));
            if lock(&self.state).attend_at <= Clock::Boot.now() {
                self.attend();
            }
        }
        let state = std::mem::take(&mut *lock(&self.state));
        if !state.is_down {
            let _ = self.store.attend(&state.tasks, &self.worker, crate::store::Micros::ZERO);
        }
    }

    /// Gives the leases once there is something to do, or `None` to quit.
    fn wait(&self) -> Option<Vec<Arc<Hold>>> {
        let mut state = lock(&self.state);
        while !state.quits {
            state.holds.retain(|hold| !hold.is_settled());
            let next = state.holds.iter().map(|hold| hold.next_care()).fold(state.attend_at, Nanos::min);
            let Ok(delay @ 1..) = u64::try_from((next - Clock::Boot.now()).0) else {
                state.asleep_until = Nanos::ZERO;
                return Some(state.holds.clone());
            };
            state.asleep_until = next;
            let woken = self.changed.wait_timeout(state, Duration::from_nanos(delay));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }

    fn attend(&self) {
        let tasks = lock(&self.state).tasks.clone();
        let is_down = matches!(self.store.attend(&tasks, &self.worker, micros(self.lease)), Err(Error::Outage { .. }));
        let mut state = lock(&self.state);
        state.is_down &= is_down;
        state.attend_at = Clock::Boot.now() + if state.is_down { RETRY.min(self.lease / 3) } else { self.lease / 3 };
        self.chime.ring();
    }
}
