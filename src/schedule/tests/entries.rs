//! Clients and workers act at random on ordinary entries, and a plain map says what must happen.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::world::Worker;
use crate::schedule::batch::Batch;
use crate::schedule::*;
use crate::store::tests::rig::{LEASE, Rig, on_each_store};
use crate::store::time::SECOND;
use crate::store::*;

const DELAYS: [Micros; 2] = [SECOND, Micros::from_seconds(5)];

#[derive(Clone, Debug, Default)]
struct Expected {
    time: Micros,
    due: Micros,
    failures: u32,
    alone: bool,
    has_failed: bool,
    payload: Vec<u8>,
    /// Tells it from an entry that is set later with the same id.
    edition: u64,
}

struct Lease {
    name: String,
    batch: Batch,
    /// As they were claimed.
    entries: VecDeque<(Id, Expected)>,
    is_batch: bool,
    until: Micros,
}

struct Model<'a> {
    rig: &'a Rig,
    policy: Arc<Policy>,
    entries: BTreeMap<Id, Expected>,
    leases: Vec<Lease>,
    editions: u64,
    last_token: i64,
    paused: bool,
    totals: [i64; 4],
    /// The oldest first.
    history: Vec<(Attempt, Status)>,
}

#[test]
fn entries_follow_the_model() {
    on_each_store(2, |rig| {
        let policy = Arc::new(Policy {
            retry_delays: DELAYS.into(),
            catch_up: CatchUp::None,
            records_success: true,
            ..Policy::default()
        });
        let (entries, leases, history) = Default::default();
        let mut model =
            Model { rig, policy, entries, leases, history, editions: 0, last_token: 0, paused: false, totals: [0; 4] };
        Worker::start(rig, None, Policy::default());
        for _ in 0..2500 {
            model.step();
            model.check();
        }
        model.check_history();
    });
}

impl Model<'_> {
    fn step(&mut self) {
        let (rig, store, task) = (self.rig, &self.rig.store, &self.rig.task);
        let (id, time) =
            (Id::new(rig.below(12).to_string()).unwrap(), rig.now() + rig.time_below(SECOND * 8) - SECOND * 4);
        self.editions += 1;
        let fresh = Expected { time, due: time, edition: self.editions, ..Expected::default() };
        match rig.below(40) {
            0..5 => {
                let payload = self.editions.to_string().into_bytes();
                store.put(task, &[NewEntry { id: id.clone(), time, payload: payload.clone() }]).unwrap();
                self.entries.insert(id, Expected { payload, ..fresh });
            }
            5..7 => {
                let moved =
                    self.entries.get_mut(&id).map(|old| *old = Expected { payload: old.payload.clone(), ..fresh });
                assert_eq!(store.reschedule(task, &id, time).unwrap() == Touched::Changed, moved.is_some());
            }
            7 => assert_eq!(store.cancel(task, &id).unwrap(), self.entries.remove(&id).is_some()),
            8 => {
                let time = self.entries.get(&id).filter(|entry| !entry.has_failed).map(|entry| entry.time);
                assert_eq!(store.time_of(task, &id).unwrap(), time);
            }
            9 => {
                self.paused = rig.below(5) == 0;
                store.set_paused(task, self.paused).unwrap();
            }
            10 => {
                let revived = self.entries.values_mut().filter(|entry| entry.has_failed).map(|entry| {
                    (entry.time, entry.failures, entry.alone, entry.has_failed) = (rig.now(), 0, false, false);
                });
                assert_eq!(store.retry_failed(task).unwrap(), revived.count());
            }
            11..16 => rig.advance(rig.time_below(if rig.below(10) == 0 { LEASE * 2 } else { SECOND * 3 })),
            16..26 => self.claim([0, 1, 1, 4][rig.below(4) as usize]),
            _ if self.leases.is_empty() => {}
            choice => self.work(rig.below(self.leases.len() as i64) as usize, choice),
        }
    }

    fn renew(&self, lease: &Lease) -> bool {
        let tending =
            Tending { task: self.rig.task.clone(), lease: lease.name.clone(), length: Some(LEASE), note: None };
        self.rig.store.tend(&[tending]).remove(0).unwrap().is_held
    }

    fn waiting(&self) -> Vec<Micros> {
        let is_held = |id| self.leases.iter().flat_map(|lease| &lease.entries).any(|(held, _)| held == id);
        let waiting = self.entries.iter().filter(|(id, entry)| !entry.has_failed && !is_held(*id));
        let mut times: Vec<_> = waiting.map(|(_, entry)| entry.time).collect();
        times.sort();
        times
    }

    fn claim(&mut self, limit: usize) {
        let (rig, name) = (self.rig, self.rig.new_lease());
        let claim = rig.claim(&name, limit, false).claim;
        if self.leases.iter().any(|lease| lease.until <= rig.now()) {
            return self.lose(claim.unwrap());
        }
        let due: Vec<_> =
            self.waiting().into_iter().filter(|&time| time <= rig.now() && !self.paused).take(limit).collect();
        let Some(claim) = claim else { return assert_eq!(due, []) };
        assert_eq!(claim.entries.iter().map(|entry| entry.time).collect::<Vec<_>>(), due[..claim.entries.len()]);
        assert!(claim.origin == Origin::New && claim.token > self.last_token);
        assert_eq!(claim.is_batch, claim.entries.len() > 1);
        assert!(claim.entries.len() == due.len() || self.entries.values().any(|entry| entry.alone));
        self.last_token = claim.token;

        let entries: VecDeque<_> =
            claim.entries.iter().map(|entry| (entry.id.clone(), self.entries[&entry.id].clone())).collect();
        assert!(!claim.is_batch || entries.iter().all(|(_, entry)| !entry.alone));
        if rig.below(10) == 0 {
            let again = rig.claim(&name, limit, false).claim.unwrap();
            assert_eq!((again.origin, again.entries.len()), (Origin::Repeated, entries.len()));
            let mut batch = Batch::new(again, self.policy.clone());
            batch.hand_back();
            return assert!(rig.settle(&batch.take_settlement().unwrap()));
        }
        let (is_batch, batch) = (claim.is_batch, Batch::new(claim, self.policy.clone()));
        self.leases.push(Lease { name, batch, entries, is_batch, until: rig.now() + LEASE });
    }

    fn lose(&mut self, claim: Claim) {
        let rig = self.rig;
        let mut lease = self.leases.remove(self.leases.iter().position(|lease| lease.name == claim.lease).unwrap());
        assert!(claim.origin == Origin::Lapsed && lease.until <= rig.now());
        assert!(!self.renew(&lease));
        let mut batch = Batch::new(claim, self.policy.clone());
        batch.lose(rig.now());
        assert!(rig.settle(&batch.take_settlement().unwrap()));
        for (id, claimed) in lease.entries {
            if !lease.is_batch {
                self.end(id, &claimed, Status::Failed);
            } else if let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.edition == claimed.edition) {
                entry.alone = true;
            }
        }
        // Its worker was only slow, and now changes nothing.
        lease.batch.begin();
        lease.batch.end(rig.ending(Status::Completed), Retry::ByPolicy, rig.now());
        assert!(!rig.settle(&lease.batch.take_settlement().unwrap()));
    }

    fn work(&mut self, index: usize, choice: i64) {
        let (rig, mut lease) = (self.rig, self.leases.remove(index));
        if choice == 26 {
            lease.batch.hand_back();
            lease.entries.clear();
        } else if choice == 27 {
            assert!(self.renew(&lease));
            lease.until = rig.now() + LEASE;
        } else {
            let (id, claimed) = lease.entries.pop_front().unwrap();
            let attempt = Attempt { id: id.clone(), due: claimed.due, number: claimed.failures + 1 };
            assert_eq!(lease.batch.begin(), Some((attempt, claimed.payload.clone())));
            let status = [Status::Completed, Status::Failed, Status::TimedOut][rig.below(3) as usize];
            lease.batch.end(rig.ending(status), Retry::ByPolicy, rig.now());
            self.end(id, &claimed, status);
        }
        assert!(lease.batch.take_settlement().is_none_or(|settlement| rig.settle(&settlement)));
        assert_eq!(lease.batch.is_over(), lease.entries.is_empty());
        self.leases.extend((!lease.entries.is_empty()).then_some(lease));
    }

    fn end(&mut self, id: Id, claimed: &Expected, status: Status) {
        self.totals[status as usize] += 1;
        self.history.push((Attempt { id: id.clone(), due: claimed.due, number: claimed.failures + 1 }, status));
        let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.edition == claimed.edition) else { return };
        match DELAYS.get(entry.failures as usize) {
            _ if status == Status::Completed => drop(self.entries.remove(&id)),
            Some(delay) => (entry.time, entry.failures) = (self.rig.now() + *delay, entry.failures + 1),
            None => entry.has_failed = true,
        }
    }

    fn check(&self) {
        let (summary, waiting, now) = (self.rig.summary(), self.waiting(), self.rig.now());
        let held = |is_alive| {
            self.leases
                .iter()
                .filter(|lease| (lease.until > now) == is_alive)
                .map(|lease| lease.entries.len())
                .sum::<usize>()
        };
        let overdue = waiting.iter().filter(|&&time| time <= now).count();
        let failed = self.entries.values().filter(|entry| entry.has_failed).count();
        assert_eq!(
            [summary.waiting, summary.overdue, summary.running, summary.failed].map(|count| count as usize),
            [waiting.len() + held(false), overdue + held(false), held(true), failed]
        );
        assert_eq!((summary.totals, summary.paused), (self.totals, self.paused));
        assert!(held(false) > 0 || summary.next == waiting.first().copied());
    }

    fn check_history(&self) {
        let (mut failures, mut kept) = (0, Vec::new());
        for (age, (attempt, status)) in self.history.iter().rev().enumerate() {
            failures += usize::from(status.is_failure());
            if age < 100 || (status.is_failure() && failures <= 100) {
                kept.push((attempt.clone(), *status));
            }
        }
        assert!(failures > 100 && kept.len() > 100);
        for limit in [1, 100, 101, 1000] {
            let runs = self.rig.store.latest_runs(Some(&self.rig.task), limit).unwrap();
            let runs: Vec<_> = runs.into_iter().map(|(_, record)| (record.attempt, record.ending.status)).collect();
            assert_eq!(runs, kept[..limit.min(kept.len())]);
        }
    }
}
