//! A cron task, and a repeating entry, go through downtime, long runs, failures and lost workers at
//! random. One model says what both must do.

use super::world::{MINUTE, Plain, Worker, id, policy, repeat, with_editor};
use crate::schedule::batch::Batch;
use crate::schedule::*;
use crate::store::tests::rig::{LEASE, Rig, on_each_store};
use crate::store::time::SECOND;
use crate::store::*;

/// Longer than a minute, so that an occurrence can be too late and still be the latest.
const PERIOD: Micros = Micros::from_seconds(100);
const DELAYS: [Micros; 2] = [Micros::from_seconds(10), Micros::from_seconds(150)];

/// A run that is owed.
#[derive(Clone, Copy, Debug)]
struct Owed {
    due: Micros,
    attempt: u32,
    from: Micros,
    is_trigger: bool,
}

struct Model<'a> {
    rig: &'a Rig,
    worker: Worker<'a>,
    is_cron: bool,
    /// The first occurrence that has not been run, skipped or missed.
    open: Micros,
    owed: Vec<Owed>,
    trigger: Option<Micros>,
    totals: [i64; 4],
    missed: i64,
}

#[test]
fn a_cron_task_follows_the_model() {
    on_each_store(1, |rig| follow_the_model(rig, true));
}

#[test]
fn a_repeating_entry_follows_the_model() {
    on_each_store(1, |rig| follow_the_model(rig, false));
}

fn follow_the_model(rig: &Rig, is_cron: bool) {
    let every = Every::new(0, 0, PERIOD).unwrap();
    let schedule = format!("UTC {}", Interval { every, from: Micros::ZERO }.text());
    for catch_up in [CatchUp::None, CatchUp::Latest, CatchUp::All] {
        rig.store.forget(&rig.task).unwrap();
        let open = PERIOD * (rig.now().0 / PERIOD.0 + 1);
        let worker = Worker::start(rig, is_cron.then_some(&*schedule), policy(catch_up, &DELAYS));
        if !is_cron {
            repeat(rig, every, Some(open), catch_up, "n");
        }
        let mut model =
            Model { rig, worker, is_cron, open, owed: Vec::new(), trigger: None, totals: [0; 4], missed: 0 };
        for _ in 0..150 {
            rig.advance(rig.time_below(if rig.below(8) == 0 { PERIOD * 4 } else { PERIOD / 2 }));
            model.maybe_trigger();
            model.claim_once();
        }
        assert!(model.totals[Status::Completed as usize] > 10);
        assert_eq!(model.missed == 0, catch_up == CatchUp::All);
    }
}

impl Model<'_> {
    fn catch_up(&self) -> CatchUp {
        self.worker.policy.catch_up
    }

    fn maybe_trigger(&mut self) {
        if self.is_cron && self.rig.below(8) == 0 {
            assert!(trigger(&*self.rig.store, &self.rig.task).unwrap());
            self.trigger.get_or_insert(self.rig.now());
        }
    }

    /// What the manual says runs now.
    fn expect(&mut self) -> Option<Owed> {
        let (now, catch_up) = (self.rig.now(), self.catch_up());
        if let Some(due) = self.trigger.take() {
            self.owed.retain(|owed| !owed.is_trigger);
            self.owed.push(Owed { due, attempt: 1, from: due, is_trigger: true });
        }
        if self.open <= now && (catch_up != CatchUp::All || self.owed.iter().all(|owed| owed.is_trigger)) {
            let due = if catch_up == CatchUp::All { self.open } else { PERIOD * (now.0 / PERIOD.0) };
            self.missed += (due - self.open).0 / PERIOD.0;
            self.open = due + PERIOD;
            if catch_up != CatchUp::None || now - due < MINUTE {
                self.owed.retain(|owed| catch_up == CatchUp::All || owed.attempt == 1);
                self.owed.push(Owed { due, attempt: 1, from: due, is_trigger: false });
            } else {
                self.missed += 1;
            }
        }
        self.owed
            .sort_by_key(|owed| (if catch_up == CatchUp::All { owed.from } else { Micros::ZERO }, owed.is_trigger));
        self.owed.iter().position(|owed| owed.from <= now).map(|index| self.owed.remove(index))
    }

    fn claim_once(&mut self) {
        let (rig, expected) = (self.rig, self.expect());
        let Some((mut batch, lease)) = self.worker.claim() else { return assert!(expected.is_none()) };
        let attempt = batch.begin().map(|(attempt, _)| (attempt.due, attempt.number));
        assert_eq!(attempt, expected.map(|owed| (owed.due, owed.attempt)));
        assert_eq!(batch.must_settle_first(), self.is_cron && attempt.is_some());
        self.worker.settle(&mut batch);
        let Some(owed) = expected else {
            return assert_eq!((rig.summary().totals, rig.summary().missed), (self.totals, self.missed));
        };

        rig.advance(rig.time_below(if rig.below(5) == 0 { PERIOD * 3 } else { SECOND }));
        let tending = Tending { task: rig.task.clone(), lease, length: Some(LEASE), note: None };
        assert!(rig.store.tend(&[tending]).remove(0).unwrap().is_held);
        self.maybe_trigger();
        assert!(self.worker.claim().is_none());

        let choice = rig.below(6);
        let status = if choice < 2 { Status::Failed } else { Status::Completed };
        if choice == 0 {
            self.lose(batch)
        } else {
            self.end(batch, status)
        }
        self.totals[status as usize] += 1;
        assert_eq!(rig.summary().missed, self.missed);
        match DELAYS.get(owed.attempt as usize - 1) {
            _ if status == Status::Completed => {}
            Some(&delay) => self.owed.push(Owed { attempt: owed.attempt + 1, from: rig.now() + delay, ..owed }),
            None if self.is_cron || self.catch_up() != CatchUp::All => {}
            None => self.revive(owed),
        }
    }

    fn lose(&mut self, mut slow: Batch) {
        self.rig.advance(LEASE);
        let (mut batch, _) = self.worker.claim().unwrap();
        batch.lose(self.rig.now());
        self.worker.settle(&mut batch);
        slow.end(self.rig.ending(Status::Completed), Retry::ByPolicy, self.rig.now());
        assert!(!self.rig.settle(&slow.take_settlement().unwrap()));
    }

    /// Occurrences that came during the run are skipped at once, or else at the next claim.
    fn end(&mut self, mut batch: Batch, status: Status) {
        let mut skipped = Vec::new();
        while self.open <= self.rig.now() && self.catch_up() != CatchUp::All {
            skipped.push(self.open);
            self.open += PERIOD;
        }
        self.totals[Status::Skipped as usize] += skipped.len() as i64;
        if let Some(skipping) = batch.skipping(self.rig.now()).filter(|_| self.rig.below(2) == 0) {
            batch.take_notices();
            batch.skip(skipping.work_out(&Plain).unwrap());
            let due = |notice| if let Notice::Ended { record, .. } = notice { Some(record.attempt.due) } else { None };
            assert_eq!(batch.take_notices().into_iter().filter_map(due).collect::<Vec<_>>(), skipped);
        }
        self.worker.end(batch, status);
    }

    fn revive(&mut self, owed: Owed) {
        let stored = self.rig.store.entry(&self.rig.task, &id()).unwrap().unwrap();
        assert_eq!((stored.state, stored.entry.due, stored.failures()), (EntryState::Failed, owed.due, 3));
        self.rig.advance(PERIOD * 2);
        assert!(self.worker.claim().is_none());
        match self.rig.below(2) {
            0 => assert!(with_editor(self.rig, |editor| editor.retry())),
            _ => assert_eq!(self.rig.store.retry_failed(&self.rig.task), Ok(1)),
        }
        self.owed.push(Owed { attempt: 1, from: self.rig.now(), ..owed });
    }
}
