//! Which leases go into the next round, when that is, and how long it may take.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::clock::now;
use super::mutex::lock;
use super::term::Lease;
use crate::os::{Nanos, SECOND};

/// Between two tries.
const LONGEST_PAUSE: Nanos = Nanos::from_millis(250);

/// For a server that has been quick.
const USUAL_PATIENCE: Nanos = SECOND;

/// A second try must have time to connect, however short the lease is.
const LEAST_SECOND_PATIENCE: Nanos = Nanos::from_millis(250);
const MOST_PATIENCE: Nanos = Nanos::from_seconds(5);

/// Where leases are kept.
pub trait Backend: Send + Sync + 'static {
    /// What it needs to know of one lease.
    type Item: Send + Sync + 'static;

    /// Gives an answer for each, within `patience`. A connection that has not answered by then must
    /// not be used again. It is called on the renewer's thread, with nothing locked.
    fn visit(&self, visits: &[Visit<Self::Item>], patience: Duration) -> Vec<Answer>;
}

pub struct Visit<I> {
    pub item: Arc<I>,
    /// False for a visit between two renewals.
    pub renews: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Held,
    Gone,
    /// It is tried again shortly.
    Unknown,
}

pub struct Agenda<I> {
    kept: BTreeMap<u64, Kept<I>>,
    last_number: u64,
    /// How long the last round took that got all its answers.
    took: Nanos,
}

pub struct Kept<I> {
    lease: Arc<Lease>,
    item: Arc<I>,
    interval: Option<Nanos>,
    /// When it was last asked for, or taken.
    visited: Nanos,
    /// Only after a try that got no answer.
    retry_at: Option<Nanos>,
}

impl<I> Kept<I> {
    pub fn new(lease: Arc<Lease>, item: I, interval: Option<Nanos>) -> Self {
        Self { lease, item: Arc::new(item), interval, visited: now(), retry_at: None }
    }

    /// For one whose first try was somebody else's.
    pub fn after_failure(self) -> Self {
        Self { retry_at: Some(now() + LONGEST_PAUSE), ..self }
    }

    pub fn due(&self) -> Nanos {
        let visit_at = self.interval.map_or(Nanos::MAX, |interval| self.visited + interval);
        self.retry_at.unwrap_or_else(|| self.lease.renew_at().min(visit_at))
    }

    /// Taking some early gathers leases that were taken one by one into few rounds.
    fn visit(&self, now: Nanos) -> Option<Visit<I>> {
        let renews = self.lease.renew_at() <= now + self.lease.length() / 12;
        let is_soon = self.interval.is_some_and(|interval| self.visited + interval / 2 <= now);
        (renews || is_soon || self.retry_at.is_some()).then(|| Visit { item: self.item.clone(), renews })
    }

    /// How long it can wait for a round. A connection may have died unnoticed, and finding that out must
    /// leave time for another. If that one is silent too, the server may only be slow.
    fn patience(&self, now: Nanos, took: Nanos) -> Nanos {
        let length = self.lease.length();
        if self.retry_at.is_some() {
            return (length / 2).clamp(LEAST_SECOND_PATIENCE, MOST_PATIENCE);
        }
        let first_try = (length / 5).min(USUAL_PATIENCE).max(took * 2).min(length / 3);
        ((self.due() - now).max(Nanos::ZERO) + first_try).min(MOST_PATIENCE)
    }

    fn conclude(&mut self, answer: Answer, renews: bool, asked: Nanos) {
        (self.visited, self.retry_at) = (asked, None);
        match answer {
            Answer::Held if renews => self.lease.extend(asked),
            Answer::Held => {}
            Answer::Gone => self.lease.lose(),
            // A try that has run out of patience has paused enough.
            Answer::Unknown => self.retry_at = Some(asked + LONGEST_PAUSE.min(self.lease.length() / 20)),
        }
    }
}

impl<I> Agenda<I> {
    pub fn new() -> Self {
        Self { kept: BTreeMap::new(), last_number: 0, took: Nanos::ZERO }
    }

    pub fn count(&self) -> usize {
        self.kept.len()
    }

    pub fn add(&mut self, kept: Kept<I>) -> u64 {
        self.last_number += 1;
        self.kept.insert(self.last_number, kept);
        self.last_number
    }

    /// The caller drops it with nothing locked, since an item may own a renewal.
    pub fn remove(&mut self, number: u64) -> Option<Kept<I>> {
        self.kept.remove(&number)
    }

    pub fn remove_if(&mut self, is_unwanted: impl Fn(&Lease) -> bool) -> Vec<Kept<I>> {
        let unwanted = self.kept.iter().filter(|(_, kept)| is_unwanted(&kept.lease));
        let numbers: Vec<u64> = unwanted.map(|(number, _)| *number).collect();
        numbers.into_iter().filter_map(|number| self.remove(number)).collect()
    }

    fn next_due(&self) -> Option<Nanos> {
        self.kept.values().map(Kept::due).min()
    }

    fn patience(&self, now: Nanos) -> Nanos {
        self.kept.values().map(|kept| kept.patience(now, self.took)).min().unwrap_or_default()
    }
}

/// Visits in one call all that is due. Gives the time of the next round, if any lease is left.
pub fn round<B: Backend>(agenda: &Mutex<Agenda<B::Item>>, backend: &B) -> Option<Nanos> {
    let _lost = lock(agenda).remove_if(Lease::is_lost);
    let (before, asked) = (lock(agenda), now());
    let due = before.next_due()?;
    if due > asked {
        return Some(due);
    }
    let (numbers, visits): (Vec<u64>, Vec<_>) =
        before.kept.iter().filter_map(|(number, kept)| Some((*number, kept.visit(asked)?))).unzip();
    let patience = before.patience(asked);
    drop(before);
    let answers = backend.visit(&visits, patience.duration());
    let mut after = lock(agenda);
    if !answers.contains(&Answer::Unknown) {
        after.took = now() - asked;
    }
    let mut answers = answers.into_iter();
    for (number, visit) in numbers.iter().zip(&visits) {
        let answer = answers.next().unwrap_or(Answer::Unknown);
        after.kept.get_mut(number).into_iter().for_each(|kept| kept.conclude(answer, visit.renews, asked));
    }
    after.next_due()
}
