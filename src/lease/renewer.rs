//! Keeps the leases of one backend alive, in rounds of one call each however many they are.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::agenda::{Agenda, Backend, Kept, round};
use super::errands::{Errand, Errands};
use super::mutex::lock;
use super::term::Lease;
use crate::os::Nanos;

pub struct Renewer<B: Backend> {
    backend: B,
    agenda: Mutex<Agenda<B::Item>>,
    thread: Errands,
    /// It outlasts a lease that is given up, so that a row of short ones starts one thread.
    rounds: Mutex<Option<Errand>>,
    /// What the rounds ask for when no lease is left.
    when_idle: Option<Nanos>,
}

/// A lease's place on the agenda. It is renewed until this is dropped, or it is lost.
#[must_use]
pub struct Renewal<B: Backend>(Arc<Renewer<B>>, u64);

impl<B: Backend> Renewer<B> {
    /// One that has a thread only while it has leases.
    pub fn on_demand(backend: B) -> Arc<Self> {
        Self::new(backend, None)
    }

    /// One that has its thread from now until [`Self::close`], so that [`Self::keep`] can't fail.
    pub fn start(backend: B) -> io::Result<Arc<Self>> {
        let renewer = Self::new(backend, Some(Nanos::MAX));
        renewer.wake_by(Nanos::MAX).map(|()| renewer)
    }

    fn new(backend: B, when_idle: Option<Nanos>) -> Arc<Self> {
        let (agenda, thread) = (Mutex::new(Agenda::new()), Errands::new("mexti-lease"));
        Arc::new(Self { backend, agenda, thread, rounds: Mutex::default(), when_idle })
    }

    pub fn backend(&self) -> &B {
        &self.backend
    }

    /// False in a forked child.
    pub fn is_ours(&self) -> bool {
        self.thread.is_ours()
    }

    pub fn count(&self) -> usize {
        lock(&self.agenda).count()
    }

    /// Renews it after each third of its length. With an `interval` it is also visited that often, or
    /// after half of that if others are.
    pub fn keep(self: &Arc<Self>, lease: Arc<Lease>, item: B::Item, interval: Option<Nanos>) -> io::Result<Renewal<B>> {
        self.add(Kept::new(lease, item, interval)).map(|number| Renewal(self.clone(), number))
    }

    /// For a call that did not get through. It is repeated until the lease is gone or has run out.
    pub fn repeat(self: &Arc<Self>, lease: Lease, item: B::Item) -> io::Result<()> {
        self.add(Kept::new(Arc::new(lease), item, None).after_failure()).map(drop)
    }

    /// Renews nothing more. A thread that is stuck for longer is left to end by itself.
    pub fn close(&self, within: Duration) {
        let _all = lock(&self.agenda).remove_if(|_| true);
        self.thread.close(within, || {});
    }

    fn add(self: &Arc<Self>, kept: Kept<B::Item>) -> io::Result<u64> {
        let due = kept.due();
        let number = lock(&self.agenda).add(kept);
        self.wake_by(due).map(|()| number).inspect_err(|_| self.remove(number))
    }

    fn remove(&self, number: u64) {
        let _kept = lock(&self.agenda).remove(number);
    }

    fn wake_by(self: &Arc<Self>, due: Nanos) -> io::Result<()> {
        let mut rounds = lock(&self.rounds);
        if !rounds.as_ref().is_some_and(|rounds| rounds.bring_forward(due)) {
            let own = self.clone();
            *rounds = Some(self.thread.add(due, move || round(&own.agenda, &own.backend).or(own.when_idle))?);
        }
        Ok(())
    }
}

impl<B: Backend> Drop for Renewal<B> {
    fn drop(&mut self) {
        if self.0.is_ours() {
            self.0.remove(self.1);
        }
    }
}
