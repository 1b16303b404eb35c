//! A cron task goes through downtime, long runs, failures, lost workers and triggers at random.

use std::convert::Infallible;
use std::sync::Arc;

use crate::schedule::*;
use crate::store::tests::rig::{LEASE, Rig, on_both_stores};
use crate::store::time::SECOND;
use crate::store::*;

/// Longer than a minute, so that an occurrence can be too late and still be the latest.
const PERIOD: Micros = Micros::from_seconds(100);
const DELAYS: [Micros; 2] = [Micros::from_seconds(10), Micros::from_seconds(150)];

struct Periodic;

impl Calendar for Periodic {
    type Error = Infallible;

    fn next(&self, after: Micros) -> std::result::Result<Option<Micros>, Infallible> {
        Ok(Some(PERIOD * (after.0 / PERIOD.0 + 1)))
    }

    fn count(&self, after: Micros, until: Micros) -> std::result::Result<i64, Infallible> {
        Ok(until.0 / PERIOD.0 - after.0 / PERIOD.0)
    }

    fn previous(&self, at_or_before: Micros) -> std::result::Result<Option<Micros>, Infallible> {
        Ok(Some(PERIOD * (at_or_before.0 / PERIOD.0)))
    }
}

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
    policy: Arc<Policy>,
    /// The first occurrence that has not been run, skipped or missed.
    open: Micros,
    owed: Vec<Owed>,
    trigger: Option<Micros>,
    totals: [i64; 4],
}

#[test]
fn cron_follows_the_model() {
    on_both_stores(2, |rig| {
        for catch_up in [CatchUp::None, CatchUp::Latest, CatchUp::All] {
            rig.store.forget(&rig.task).unwrap();
            let (since, first) = (rig.now(), Periodic.next(rig.now()).unwrap().unwrap());
            rig.store
                .define(&rig.task, Some(&CronDefinition { schedule: "often".into(), since, first }), true)
                .unwrap();
            let policy =
                Arc::new(Policy { retry_delays: DELAYS.into(), catch_up, records_success: true, ..Policy::default() });
            let mut model = Model { rig, policy, open: first, owed: Vec::new(), trigger: None, totals: [0; 4] };
            for _ in 0..200 {
                rig.advance(rig.time_below(if rig.below(8) == 0 { PERIOD * 4 } else { PERIOD / 2 }));
                model.maybe_trigger();
                model.claim_once();
                assert_eq!(rig.summary().totals, model.totals);
            }
            assert!(model.totals[Status::Completed as usize] > 10);
        }
    });
}

impl Model<'_> {
    fn maybe_trigger(&mut self) {
        if self.rig.below(8) == 0 {
            assert!(self.rig.store.trigger(&self.rig.task).unwrap());
            self.trigger.get_or_insert(self.rig.now());
        }
    }

    /// What the manual says runs now.
    fn expect(&mut self) -> Option<Owed> {
        let (now, catch_up) = (self.rig.now(), self.policy.catch_up);
        if let Some(due) = self.trigger.take() {
            self.owed.retain(|owed| !owed.is_trigger);
            self.owed.push(Owed { due, attempt: 1, from: due, is_trigger: true });
        }
        if self.open <= now && (catch_up != CatchUp::All || self.owed.iter().all(|owed| owed.is_trigger)) {
            let due = if catch_up == CatchUp::All { self.open } else { PERIOD * (now.0 / PERIOD.0) };
            self.open = due + PERIOD;
            if catch_up != CatchUp::None || now - due < Micros::from_seconds(60) {
                self.owed.retain(|owed| catch_up == CatchUp::All || owed.attempt == 1);
                self.owed.push(Owed { due, attempt: 1, from: due, is_trigger: false });
            }
        }
        self.owed
            .sort_by_key(|owed| (if catch_up == CatchUp::All { owed.from } else { Micros::ZERO }, owed.is_trigger));
        self.owed.iter().position(|owed| owed.from <= now).map(|index| self.owed.remove(index))
    }

    fn state(&self) -> CronState {
        self.rig.store.cron(&self.rig.task).unwrap().unwrap()
    }

    fn claim_once(&mut self) {
        let (rig, expected) = (self.rig, self.expect());
        let Some(claim) = rig.claim(&rig.new_lease(), 1, true).claim else { return assert!(expected.is_none()) };
        let (lease, mut claimed) = (claim.lease.clone(), CronClaim::new(claim, &self.state(), self.policy.clone()));
        let Ok(attempt) = claimed.begin(&self.state(), &Periodic);
        assert_eq!(attempt.map(|attempt| (attempt.due, attempt.number)), expected.map(|owed| (owed.due, owed.attempt)));
        let Some(owed) = expected else {
            claimed.hand_back();
            return assert!(rig.settle(&claimed.take_settlement()));
        };
        assert!(rig.settle(&claimed.take_settlement()));

        rig.advance(rig.time_below(if rig.below(5) == 0 { PERIOD * 3 } else { SECOND }));
        assert!(rig.store.renew(&rig.task, &lease, LEASE).unwrap());
        self.maybe_trigger();
        assert!(rig.claim(&rig.new_lease(), 1, true).claim.is_none());
        self.skip(&mut claimed);

        let choice = rig.below(6);
        let status = if choice < 2 { Status::Failed } else { Status::Completed };
        if choice == 0 {
            rig.advance(LEASE);
            let claim = rig.claim(&rig.new_lease(), 1, true).claim.unwrap();
            assert!(claim.origin == Origin::Lapsed && !rig.settle(&claimed.take_settlement()));
            claimed = CronClaim::new(claim, &self.state(), self.policy.clone());
            claimed.lose(rig.now());
        } else {
            claimed.end(rig.ending(status), rig.now());
        }
        assert!(rig.settle(&claimed.take_settlement()));
        self.totals[status as usize] += 1;
        let delay = DELAYS.get(owed.attempt as usize - 1).filter(|_| status == Status::Failed);
        self.owed.extend(delay.map(|delay| Owed { attempt: owed.attempt + 1, from: rig.now() + *delay, ..owed }));
    }

    fn skip(&mut self, claimed: &mut CronClaim) {
        let mut expected = Vec::new();
        while self.open <= self.rig.now() && self.policy.catch_up != CatchUp::All {
            expected.push(self.open);
            self.open += PERIOD;
        }
        let Ok(skipped) = claimed.skip(&self.state(), &Periodic, self.rig.now());
        assert_eq!(skipped.iter().map(|record| record.attempt.due).collect::<Vec<_>>(), expected);
        self.totals[Status::Skipped as usize] += expected.len() as i64;
        assert!(self.rig.settle(&claimed.take_settlement()));
    }
}
