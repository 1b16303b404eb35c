//! A thread that runs errands, one after another, each at the times that it asks for. It starts with
//! the first, and ends when none is left.

use std::collections::BTreeMap;
use std::io;
use std::mem;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::clock::now;
use super::mutex::lock;
use crate::os::{self, Nanos, fork};

/// Gives the time of its next run, if it wants one.
type Body = Box<dyn FnMut() -> Option<Nanos> + Send>;

pub struct Errands(Arc<Shared>);

/// An errand's place on the list. Dropping it cancels the errand, but for a run that has begun.
#[must_use]
pub struct Errand(Arc<Shared>, u64);

struct Shared {
    name: &'static str,
    generation: u32,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    slots: BTreeMap<u64, Slot>,
    last_number: u64,
    thread: Option<JoinHandle<()>>,
    is_serving: bool,
    /// `None` while the thread is awake.
    asleep_until: Option<Nanos>,
}

/// While it runs it has no body, and no time unless it is asked for again.
struct Slot {
    due: Option<Nanos>,
    body: Option<Body>,
}

impl Errands {
    /// `name` is the thread's.
    pub fn new(name: &'static str) -> Self {
        let (state, changed) = Default::default();
        Self(Arc::new(Shared { name, generation: fork::generation(), state, changed }))
    }

    /// False in a forked child.
    pub fn is_ours(&self) -> bool {
        self.0.is_ours()
    }

    /// It fails only if there is no thread and none can be started. An errand for [`Nanos::MAX`] waits
    /// to be brought forward, and keeps the thread.
    pub fn add(&self, due: Nanos, body: impl FnMut() -> Option<Nanos> + Send + 'static) -> io::Result<Errand> {
        let mut state = lock(&self.0.state);
        if !state.is_serving {
            let shared = self.0.clone();
            state.thread = Some(os::spawn(self.0.name, move || shared.serve())?);
            state.is_serving = true;
        }
        state.last_number += 1;
        let number = state.last_number;
        state.slots.insert(number, Slot { due: Some(due), body: Some(Box::new(body)) });
        self.0.wake_by(&state, due);
        Ok(Errand(self.0.clone(), number))
    }

    /// Cancels all errands, runs `last` behind one that has begun, and waits for the thread to end.
    /// One that is stuck for longer is left to end by itself.
    pub fn close(&self, within: Duration, last: impl FnOnce() + Send + 'static) {
        let mut last = Some(last);
        let body: Body = Box::new(move || {
            last.take()?();
            None
        });
        let mut state = lock(&self.0.state);
        let only = BTreeMap::from([(0, Slot { due: Some(Nanos::ZERO), body: Some(body) })]);
        let _cancelled = mem::replace(&mut state.slots, only);
        self.0.changed.notify_all();
        let waited = self.0.changed.wait_timeout_while(state, within, |state| state.is_serving);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        let (thread, has_ended) = (state.thread.take(), !state.is_serving);
        let _not_run = has_ended.then(|| mem::take(&mut state.slots));
        drop(state);
        _ = thread.filter(|_| has_ended).map(JoinHandle::join);
    }
}

impl Errand {
    /// Has it run by that time, and once more if it is running now. False if it has ended.
    pub fn bring_forward(&self, due: Nanos) -> bool {
        let mut state = lock(&self.0.state);
        let Some(slot) = state.slots.get_mut(&self.1) else { return false };
        slot.due = Some(slot.due.map_or(due, |earlier| earlier.min(due)));
        self.0.wake_by(&state, due);
        true
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        if self.0.is_ours() {
            let mut state = lock(&self.0.state);
            let _cancelled = state.slots.remove(&self.1);
            if state.slots.is_empty() {
                self.0.changed.notify_all();
            }
            drop(state);
        }
    }
}

impl Drop for Shared {
    /// In a forked child the handle names a thread that does not exist, and must not be detached.
    fn drop(&mut self) {
        if !self.is_ours() {
            mem::forget(mem::take(&mut self.state));
        }
    }
}

impl Shared {
    fn is_ours(&self) -> bool {
        self.generation == fork::generation()
    }

    fn wake_by(&self, state: &State, due: Nanos) {
        if state.asleep_until.is_some_and(|until| due < until) {
            self.changed.notify_all();
        }
    }

    /// A body is dropped with nothing locked, since it may own an errand.
    fn serve(&self) {
        while let Some((number, mut body)) = self.next() {
            let again = body();
            let mut state = lock(&self.state);
            let Some(slot) = state.slots.get_mut(&number) else { continue };
            match again.into_iter().chain(slot.due).min() {
                Some(due) => *slot = Slot { due: Some(due), body: Some(body) },
                None => _ = state.slots.remove(&number),
            }
        }
    }

    /// Sleeps until an errand is due. `None` when none is left.
    fn next(&self) -> Option<(u64, Body)> {
        let mut state = lock(&self.state);
        while let Some((&number, slot)) = state.slots.iter_mut().min_by_key(|(_, slot)| slot.due) {
            let (due, now) = (slot.due.expect("none is running"), now());
            if due <= now {
                slot.due = None;
                return slot.body.take().map(|body| (number, body));
            }
            state.asleep_until = Some(due);
            state = self.changed.wait_timeout(state, (due - now).duration()).unwrap_or_else(PoisonError::into_inner).0;
            state.asleep_until = None;
        }
        state.is_serving = false;
        self.changed.notify_all();
        None
    }
}
