//! One lease, which PHP's thread works under and the renewer keeps alive. Times are on the boot clock.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::job::Leash;
use crate::os::clock::Clock;
use crate::schedule::Batch;
use crate::store::time::micros;
use crate::store::{Attempt, Micros, Name, Result, Settlement, Store};
use crate::timer::Nanos;

/// What has not begun so long after its claim is handed back.
const BATCH_TIME: Nanos = Nanos::from_millis(100);

/// Between tries at a store that is failing.
pub const RETRY: Nanos = Nanos::from_millis(200);

pub struct Hold {
    task: Name,
    lease: String,
    length: Nanos,
    state: Mutex<State>,
    /// Held while the outbox is being sent, which keeps it in order.
    sending: Mutex<()>,
}

#[derive(Default)]
struct State {
    /// When the request was sent that last made the lease good for its length.
    asked_at: Nanos,
    renew_at: Nanos,
    is_lost: bool,
    leash: Option<Leash>,
    /// `None` for a cron task's entry.
    batch: Option<Batch>,
    hand_back_at: Option<Nanos>,
    outbox: VecDeque<Arc<Settlement>>,
    /// Nothing more goes into the outbox.
    is_closed: bool,
}

impl State {
    fn post_batch(&mut self) {
        let Some(batch) = &mut self.batch else { return };
        self.outbox.extend(batch.take_settlement().map(Arc::new));
        self.is_closed = batch.is_over();
    }
}

/// A panic elsewhere must not keep a lease from being settled.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hold {
    pub fn new(task: Name, lease: String, length: Nanos, asked_at: Nanos) -> Self {
        let state = State { asked_at, renew_at: asked_at.saturating_add(length / 3), ..State::default() };
        Self { task, lease, length, state: Mutex::new(state), sending: Mutex::default() }
    }

    pub fn set_batch(&self, batch: Batch, has_several: bool) {
        let mut state = lock(&self.state);
        (state.batch, state.hand_back_at) = (Some(batch), has_several.then(|| Clock::Boot.now() + BATCH_TIME));
    }

    /// When a run has to be gone unless the lease is renewed. The margin is for killing it.
    pub fn safe_until(&self) -> Nanos {
        self.safe_after(lock(&self.state).asked_at)
    }

    fn safe_after(&self, asked_at: Nanos) -> Nanos {
        asked_at.saturating_add(self.length - self.length / 8)
    }

    /// Whether there is time to renew it before a run that begins now would be killed.
    pub fn is_fresh(&self) -> bool {
        self.has_time(&lock(&self.state), Clock::Boot.now())
    }

    fn has_time(&self, state: &State, now: Nanos) -> bool {
        !state.is_lost && now - state.asked_at < self.length / 3 * 2
    }

    pub fn set_leash(&self, leash: Leash) {
        let mut state = lock(&self.state);
        // It may have been renewed or lost while the run was being started.
        if state.is_lost {
            leash.cut()
        } else {
            leash.extend(self.safe_after(state.asked_at))
        }
        state.leash = Some(leash);
    }

    /// The batch's next attempt and its payload, if it is not too late for that.
    pub fn begin(&self) -> Option<(Attempt, Vec<u8>)> {
        let (mut state, now) = (lock(&self.state), Clock::Boot.now());
        let is_in_time = self.has_time(&state, now) && state.hand_back_at.is_none_or(|time| now < time);
        state.batch.as_mut().filter(|_| is_in_time)?.begin()
    }

    /// `step` must not run PHP.
    pub fn with_batch<T>(&self, step: impl FnOnce(&mut Batch) -> T) -> Option<T> {
        lock(&self.state).batch.as_mut().map(step)
    }

    /// Nothing more of the batch runs.
    pub fn close_batch(&self) {
        let mut state = lock(&self.state);
        state.batch.iter_mut().for_each(Batch::withdraw);
        state.post_batch();
    }

    /// A settlement with a fate is a cron task's last.
    pub fn post(&self, settlement: Settlement) {
        let mut state = lock(&self.state);
        state.is_closed |= !settlement.fates.is_empty();
        state.outbox.push_back(Arc::new(settlement));
    }

    /// Whoever was working under it will not come back. What may still be running is left to lapse.
    pub fn abandon(&self, now: Micros) {
        let mut state = lock(&self.state);
        if let Some(leash) = state.leash.take().filter(|_| !state.is_closed) {
            leash.cut();
        } else if !state.is_closed {
            state.batch.iter_mut().for_each(|batch| batch.lose(now));
            state.post_batch();
        }
        state.is_closed = true;
    }

    /// Sends the outbox.
    pub fn settle(&self, store: &dyn Store) -> Result<()> {
        let _sending = lock(&self.sending);
        let next = || lock(&self.state).outbox.front().cloned();
        while let Some(settlement) = next() {
            let is_held = store.settle(&self.task, &settlement)?;
            let mut state = lock(&self.state);
            state.outbox.pop_front();
            drop(state);
            if !is_held {
                self.lose();
            }
        }
        Ok(())
    }

    pub fn has_post(&self) -> bool {
        !lock(&self.state).outbox.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        let state = lock(&self.state);
        state.is_closed && state.outbox.is_empty()
    }

    /// When the renewer next has to see to it.
    pub fn next_care(&self) -> Nanos {
        let state = lock(&self.state);
        state.hand_back_at.map_or(state.renew_at, |time| time.min(state.renew_at))
    }

    /// On the renewer's thread, since PHP's may be busy: records what has ended, hands back what
    /// has waited too long, and renews the lease.
    pub fn care(&self, store: &dyn Store) {
        let (mut state, now) = (lock(&self.state), Clock::Boot.now());
        if state.hand_back_at.take_if(|time| *time <= now).is_some() {
            state.batch.iter_mut().for_each(Batch::hand_back);
            state.post_batch();
        }
        drop(state);
        let renewed = self.settle(store).and_then(|()| self.renew(store, now));
        if renewed.is_err() {
            lock(&self.state).renew_at = Clock::Boot.now() + RETRY.min(self.length / 10);
        }
    }

    fn renew(&self, store: &dyn Store, asked_at: Nanos) -> Result<()> {
        if lock(&self.state).renew_at > asked_at || self.is_settled() {
            return Ok(());
        }
        let is_held = store.renew(&self.task, &self.lease, micros(self.length))?;
        let mut state = lock(&self.state);
        state.renew_at = asked_at.saturating_add(self.length / 3);
        if is_held {
            state.asked_at = asked_at;
            state.leash.iter().for_each(|leash| leash.extend(self.safe_after(asked_at)));
        } else {
            drop(state);
            self.lose();
        }
        Ok(())
    }

    fn lose(&self) {
        let mut state = lock(&self.state);
        state.is_lost = true;
        state.leash.iter().for_each(Leash::cut);
    }
}
