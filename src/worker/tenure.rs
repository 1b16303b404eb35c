//! One claim while this process has it: its lease, its batch, and what the store has yet to be told.
//! PHP's thread works under it, and native threads look after it. Times are on the boot clock.

use std::sync::{Arc, Mutex};

use super::outbox::Outbox;
use super::run_watch::RunWatch;
use crate::job::Leash;
use crate::lease::{Lease, lock};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::schedule::{Batch, Tally};
use crate::store::{Attempt, Micros, Name, Result, Store, Tended, Tending};

/// What has not begun so long after its claim is handed back.
pub const BATCH_TIME: Nanos = Nanos::from_millis(100);

/// Takes the place of handing back a batch that is lent. It gives the watch for the run that may last.
pub type Recall = Box<dyn FnOnce(&mut Batch) -> Option<RunWatch> + Send>;

pub struct Tenure {
    pub task: Name,
    pub name: String,
    pub token: i64,
    pub lease: Arc<Lease>,
    /// `None` for a claim of one entry.
    pub hand_back_at: Option<Nanos>,
    state: Mutex<State>,
    outbox: Outbox,
    tally: Arc<Tally>,
    /// Dropping them ends its renewal and its errand.
    upkeep: Mutex<Vec<Box<dyn Send>>>,
}

struct State {
    batch: Batch,
    /// Only for a run in a child.
    watch: Option<RunWatch>,
    /// Whether a reused child begins its entries, and how to stop that.
    is_lent: bool,
    recall: Option<Recall>,
    /// Nothing more goes into the outbox.
    is_closed: bool,
    /// It holds an entry that has been set aside, so the lease is to lapse once the rest is settled.
    must_lapse: bool,
}

impl Tenure {
    pub fn new(task: Name, name: String, token: i64, lease: Lease, batch: Batch, tally: Arc<Tally>) -> Self {
        let hand_back_at = batch.upcoming().nth(1).map(|_| Clock::Boot.now() + BATCH_TIME);
        let (state, lease) = (
            Mutex::new(State { batch, watch: None, is_lent: false, recall: None, is_closed: false, must_lapse: false }),
            Arc::new(lease),
        );
        Self {
            task,
            name,
            token,
            lease,
            hand_back_at,
            state,
            outbox: Outbox::default(),
            tally,
            upkeep: Mutex::default(),
        }
    }

    pub fn add_upkeep(&self, upkeep: impl Send + 'static) {
        lock(&self.upkeep).push(Box::new(upkeep));
    }

    /// When a run has to be gone unless the lease is renewed. The margin is for killing it.
    pub fn safe_until(&self) -> Nanos {
        self.lease.until() - self.margin()
    }

    fn margin(&self) -> Nanos {
        self.lease.length() / 8
    }

    /// Whether there is time to renew it before a run that begins now would be killed.
    pub fn is_fresh(&self, now: Nanos) -> bool {
        now < self.lease.until() - self.lease.length() / 3
    }

    /// The batch's next attempt and its payload, if it is not too late for that.
    pub fn begin(&self, now: Nanos) -> Option<(Attempt, Vec<u8>)> {
        let is_in_time = self.is_fresh(now) && self.hand_back_at.is_none_or(|time| now < time);
        is_in_time.then(|| lock(&self.state).batch.begin())?
    }

    /// From now on the run lives only as long as the lease, shows in the store, and can be killed.
    pub fn watch(&self, watch: RunWatch) {
        self.lead(watch.leash.clone());
        lock(&self.state).watch = Some(watch);
    }

    /// Has a reused child begin its entries, unless `lend` declines. That must not run PHP.
    pub fn lend(&self, lend: impl FnOnce(&Batch) -> Option<(Leash, Recall)>) -> bool {
        let mut state = lock(&self.state);
        let Some((leash, recall)) = lend(&state.batch) else { return false };
        (state.is_lent, state.recall) = (true, Some(recall));
        drop(state);
        self.lead(leash);
        true
    }

    fn lead(&self, leash: Leash) {
        let margin = self.margin();
        let follow = move |until| if until <= Clock::Boot.now() { leash.cut() } else { leash.extend(until - margin) };
        self.lease.on_change(Box::new(follow));
    }

    /// `step` must not run PHP.
    pub fn with_batch<T>(&self, step: impl FnOnce(&mut Batch) -> T) -> T {
        step(&mut lock(&self.state).batch)
    }

    /// As [`Self::with_batch`], and then puts what the batch has for the store into the outbox.
    pub fn post<T>(&self, step: impl FnOnce(&mut Batch) -> T) -> T {
        let mut state = lock(&self.state);
        let result = step(&mut state.batch);
        if !state.is_closed {
            state.batch.take_settlement().into_iter().for_each(|settlement| self.outbox.post(settlement));
            self.tally.add(&self.task, state.batch.take_counts());
            state.is_closed = state.batch.is_over();
        }
        result
    }

    /// Nothing more of the batch begins. It may come from any thread.
    pub fn hand_back(&self) {
        let mut state = lock(&self.state);
        match state.recall.take() {
            Some(recall) => state.watch = recall(&mut state.batch),
            None if state.is_lent => {}
            None => state.batch.hand_back(),
        }
        drop(state);
        self.post(|_| ());
    }

    /// Whoever was working under it will not come back. What may still be running is left to lapse.
    pub fn abandon(&self, now: Micros) {
        let watch = lock(&self.state).watch.take();
        match watch {
            None => self.post(|batch| batch.lose(now)),
            Some(watch) if !lock(&self.state).is_closed => {
                watch.leash.cut();
                self.let_lapse();
            }
            Some(_) => {}
        }
    }

    /// The attempt that has begun gets no fate here, but from whoever finds that the lease has lapsed.
    pub fn let_lapse(&self) {
        self.hand_back();
        lock(&self.state).is_closed = true;
        let _ended = std::mem::take(&mut *lock(&self.upkeep));
    }

    /// As [`Self::let_lapse`], once the runs that a reused child has finished since are recorded.
    pub fn set_aside(&self) {
        self.hand_back();
        let mut state = lock(&self.state);
        (state.watch, state.must_lapse) = (None, true);
        drop(state);
        self.post(Batch::set_aside);
    }

    /// Sends the outbox. False if that has found the lease gone.
    pub fn settle(&self, store: &dyn Store) -> Result<bool> {
        let is_held = self.outbox.send(|settlement| store.settle(&self.task, settlement))?;
        if !is_held {
            self.lease.lose();
        }
        if self.is_settled() && std::mem::take(&mut lock(&self.state).must_lapse) {
            self.let_lapse();
            store.tend(&[self.tending(Some(Micros::ZERO))]).remove(0)?;
        }
        Ok(is_held)
    }

    /// Whether a child is still at work under it.
    pub fn has_busy_child(&self) -> bool {
        lock(&self.state).watch.as_ref().is_some_and(|watch| !watch.leash.has_ended())
    }

    pub fn has_post(&self) -> bool {
        !self.outbox.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.state).is_closed
    }

    pub fn is_settled(&self) -> bool {
        lock(&self.state).is_closed && self.outbox.is_empty()
    }

    /// What to ask of the store for it. With a length, that is a renewal.
    pub fn tending(&self, length: Option<Micros>) -> Tending {
        let State { watch, batch, .. } = &mut *lock(&self.state);
        watch.iter_mut().for_each(|watch| watch.look_for_end(batch));
        let note = watch.as_mut().and_then(RunWatch::take_note);
        Tending { task: self.task.clone(), lease: self.name.clone(), length, note }
    }

    pub fn take_answer(&self, answer: &Result<Tended>) {
        lock(&self.state).watch.iter_mut().for_each(|watch| watch.take_answer(answer));
    }
}
