use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::lease::agenda::{Agenda, Kept, round};
use crate::lease::clock::{FAKE, now};
use crate::lease::{Answer, Backend, Lease, Visit};
use crate::os::{MILLISECOND, Nanos, SECOND};

const START: Nanos = Nanos::from_seconds(1000);
const LENGTHS: [Nanos; 5] =
    [Nanos::from_millis(100), SECOND, Nanos::from_seconds(8), Nanos::from_seconds(30), Nanos::from_seconds(3600)];

/// Says what the server does with a lease, given the number of the call. `None` is silence.
type Server = fn(usize, usize) -> Option<Answer>;

struct Fake {
    server: Server,
    latency: Nanos,
    agenda: Mutex<Agenda<usize>>,
    /// The time of each call, and how many leases it visited and renewed.
    calls: Mutex<Vec<(Nanos, usize, usize)>>,
}

impl Backend for Fake {
    type Item = usize;

    fn visit(&self, visits: &[Visit<usize>], patience: Duration) -> Vec<Answer> {
        let mut calls = self.calls.lock().unwrap();
        let patience = Nanos(patience.as_nanos() as i64);
        let answer = |visit: &Visit<usize>| (self.server)(calls.len(), *visit.item).filter(|_| self.latency < patience);
        let answers: Vec<_> = visits.iter().map(answer).collect();
        calls.push((now() - START, visits.len(), visits.iter().filter(|visit| visit.renews).count()));
        FAKE.set(Some(now() + if answers.contains(&None) { patience } else { self.latency }));
        answers.into_iter().map(|answer| answer.unwrap_or(Answer::Unknown)).collect()
    }
}

impl Fake {
    fn new(server: Server) -> Self {
        FAKE.set(Some(START));
        Self { server, latency: Nanos::ZERO, agenda: Mutex::new(Agenda::new()), calls: Mutex::default() }
    }

    fn keep(&self, lease: Lease, interval: Option<Nanos>) -> Arc<Lease> {
        let (lease, mut agenda) = (Arc::new(lease), self.agenda.lock().unwrap());
        let item = agenda.count();
        agenda.add(Kept::new(lease.clone(), item, interval));
        lease
    }

    fn run_for(&self, length: Nanos) {
        let end = now() + length;
        while let Some(next) = round(&self.agenda, self).filter(|next| *next <= end) {
            FAKE.set(Some(next.max(now())));
        }
        FAKE.set(Some(end.max(now())));
    }

    fn calls(&self) -> Vec<(Nanos, usize, usize)> {
        self.calls.lock().unwrap().clone()
    }
}

/// The least time that was left at any extension.
fn closest_call(lease: &Lease) -> Arc<Mutex<Nanos>> {
    let (least, last) = (Arc::new(Mutex::new(Nanos::MAX)), Mutex::new(lease.until()));
    let own = least.clone();
    lease.on_change(Box::new(move |until| {
        let (mut least, mut last) = (own.lock().unwrap(), last.lock().unwrap());
        (*least, *last) = ((*last - now()).min(*least), until);
    }));
    least
}

#[test]
fn a_lease_is_renewed_after_each_third() {
    let fake = Fake::new(|_, _| Some(Answer::Held));
    let lease = fake.keep(Lease::strict(SECOND * 30, now()), None);
    fake.run_for(SECOND * 35);
    assert_eq!(fake.calls(), [10, 20, 30].map(|seconds| (SECOND * seconds, 1, 1)));
    assert_eq!(lease.until(), START + SECOND * 60);
}

#[test]
fn leases_that_were_taken_one_by_one_share_rounds() {
    let fake = Fake::new(|_, _| Some(Answer::Held));
    let take = |_| (fake.keep(Lease::strict(SECOND * 30, now()), None), fake.run_for(MILLISECOND * 10)).0;
    let leases: Vec<_> = (0..1000).map(take).collect();
    fake.run_for(SECOND * 100);
    assert!(leases.iter().all(|lease| lease.is_valid()));
    assert!(fake.calls().len() <= 45, "{} calls", fake.calls().len());
}

#[test]
fn a_connection_that_died_in_silence_is_replaced_in_time_at_any_length() {
    for length in LENGTHS {
        let fake = Fake::new(|call, _| (call % 3 != 1).then_some(Answer::Held));
        let lease = fake.keep(Lease::strict(length, now()), None);
        let closest = closest_call(&lease);
        fake.run_for(length * 5);
        assert!(lease.is_valid() && *closest.lock().unwrap() > length * 2 / 5, "{length:?}");
    }
}

#[test]
fn a_server_that_is_only_slow_is_soon_given_the_time_that_it_needs() {
    for length in &LENGTHS[..3] {
        let fake = Fake { latency: *length * 3 / 10, ..Fake::new(|_, _| Some(Answer::Held)) };
        let lease = fake.keep(Lease::strict(*length, now()), None);
        let closest = closest_call(&lease);
        fake.run_for(*length * 10);
        assert!(lease.is_valid() && *closest.lock().unwrap() > *length / 8, "{length:?}");
        assert!(fake.calls().len() <= 31, "{} calls", fake.calls().len());
    }
}

#[test]
fn a_silent_server_costs_no_lease_on_another() {
    for length in LENGTHS {
        let fake = Fake::new(|_, item| (item == 1).then_some(Answer::Held));
        let unlucky = fake.keep(Lease::lenient(length, now()), None);
        let lucky = fake.keep(Lease::strict(length, now()), None);
        let closest = closest_call(&lucky);
        fake.run_for(length * 5);
        assert!(!unlucky.is_valid() && lucky.is_valid() && *closest.lock().unwrap() > length / 4, "{length:?}");
    }
}

#[test]
fn a_server_that_refuses_is_asked_again_after_a_pause() {
    let fake = Fake::new(|call, _| Some(if call < 2 { Answer::Unknown } else { Answer::Held }));
    fake.keep(Lease::strict(SECOND * 30, now()), None);
    fake.run_for(SECOND * 15);
    assert_eq!(fake.calls(), [10_000, 10_250, 10_500].map(|millis| (MILLISECOND * millis, 1, 1)));
}

#[test]
fn only_a_lenient_lease_outlasts_a_long_outage() {
    let fake = Fake::new(|_, _| Some(if now() < START + SECOND * 5 { Answer::Unknown } else { Answer::Held }));
    let strict = fake.keep(Lease::strict(SECOND, now()), None);
    let lenient = fake.keep(Lease::lenient(SECOND, now()), None);
    fake.run_for(SECOND * 4);
    assert!(strict.is_lost() && !lenient.is_lost() && !lenient.is_valid());
    fake.run_for(SECOND * 2);
    assert!(!strict.is_valid() && lenient.is_valid());
    assert_eq!(fake.agenda.lock().unwrap().count(), 1);
}

#[test]
fn the_holder_hears_of_each_extension_and_of_the_loss() {
    let fake = Fake::new(|call, _| Some(if call == 0 { Answer::Held } else { Answer::Gone }));
    let lease = fake.keep(Lease::lenient(SECOND * 30, now()), None);
    let heard = Arc::new(Mutex::new(Vec::new()));
    let own = heard.clone();
    lease.on_change(Box::new(move |until| own.lock().unwrap().push(until - START)));
    fake.run_for(SECOND * 100);
    assert_eq!(*heard.lock().unwrap(), [SECOND * 30, SECOND * 40, SECOND * 20]);
    assert!(lease.is_lost() && fake.calls().len() == 2);
}

#[test]
fn visits_between_renewals_extend_nothing() {
    let fake = Fake::new(|_, _| Some(Answer::Held));
    let lease = fake.keep(Lease::lenient(SECOND * 30, now()), Some(SECOND));
    fake.run_for(SECOND * 7);
    assert_eq!(fake.calls(), [1, 2, 3, 4, 5, 6, 7].map(|seconds| (SECOND * seconds, 1, 0)));
    assert_eq!(lease.until(), START + SECOND * 30);
    fake.run_for(SECOND * 3);
    assert_eq!(lease.until(), START + SECOND * 38);
}

#[test]
fn many_leases_are_visited_in_two_rounds_an_interval() {
    let fake = Fake::new(|_, _| Some(Answer::Held));
    for _ in 0..100 {
        fake.keep(Lease::lenient(SECOND * 30, now()), Some(SECOND));
        fake.run_for(MILLISECOND * 17);
    }
    fake.run_for(SECOND * 20);
    assert!(fake.calls().len() <= 44, "{} calls", fake.calls().len());
}
