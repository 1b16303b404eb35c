//! Whose schedule holds, wrong clocks, jitter, missed occurrences and stalls.

use std::collections::BTreeSet;

use super::world::{DAY, HOUR, MINUTE, Worker, policy};
use crate::schedule::*;
use crate::store::tests::rig::{LEASE, Rig, on_each_store};
use crate::store::time::SECOND;
use crate::store::{Id, Micros, NewEntry, Status};

const HOURLY: &str = "UTC 0 * * * *";
const YEARLY: &str = "UTC 0 0 1 7 *";

fn start<'a>(rig: &'a Rig, schedule: &str, catch_up: CatchUp) -> Worker<'a> {
    Worker::start(rig, Some(schedule), policy(catch_up, &[]))
}

/// Goes to so long after the next full hour, which it gives.
fn pass_hour(rig: &Rig, by: Micros) -> Micros {
    let hour = HOUR * (rig.now().0 / HOUR.0 + 1);
    rig.advance(hour + by - rig.now());
    hour
}

fn schedule(rig: &Rig) -> String {
    rig.summary().cron.unwrap().schedule
}

fn is_stuck(rig: &Rig) -> bool {
    rig.store.status(Some(&rig.task)).unwrap()[0].1.is_stuck
}

#[test]
fn a_schedule_that_changes_as_it_is_due_still_runs() {
    on_each_store(1, |rig| {
        for (catch_up, late, runs) in
            [(CatchUp::Latest, SECOND, true), (CatchUp::Latest, MINUTE * 2, false), (CatchUp::All, MINUTE * 2, true)]
        {
            start(rig, HOURLY, catch_up).leave();
            let due = pass_hour(rig, late);
            let worker = start(rig, YEARLY, catch_up);
            assert_eq!(worker.work(Status::Completed), Vec::from_iter(runs.then_some(due)));
            pass_hour(rig, SECOND);
            assert_eq!(worker.work(Status::Completed), []);
        }
    });
}

#[test]
fn a_withdrawn_deploy_takes_its_schedule_with_it() {
    on_each_store(1, |rig| {
        let [oldest, old, canary] = ["UTC 5 5 5 5 *", YEARLY, HOURLY].map(|it| start(rig, it, CatchUp::Latest));
        assert!([&oldest, &old, &canary].iter().all(|worker| worker.check_in().is_none()));
        assert_eq!(schedule(rig), HOURLY);

        let owed = pass_hour(rig, MINUTE * 5);
        assert!([&canary, &old, &oldest].iter().all(|worker| worker.check_in().is_none()));
        canary.leave();
        assert!(oldest.check_in().is_none() && old.check_in().is_some());
        assert_eq!((schedule(rig), oldest.work(Status::Completed)), (YEARLY.into(), vec![owed]));

        oldest.leave();
        old.leave();
        assert_eq!(schedule(rig), YEARLY);
    });
}

#[test]
fn a_clock_that_was_ahead_does_no_lasting_harm() {
    on_each_store(1, |rig| {
        let worker = start(rig, HOURLY, CatchUp::Latest);
        rig.advance(DAY * 365);
        let mark = worker.work(Status::Completed)[0];
        rig.advance(-DAY * 365);
        assert_eq!(worker.check_in(), Some(Defined { wrong_mark: Some(mark) }));
        assert_eq!(worker.check_in(), None);
        let due = pass_hour(rig, SECOND);
        assert_eq!(worker.work(Status::Completed), [due]);
    });
}

#[test]
fn a_clock_that_was_behind_replays_nothing() {
    on_each_store(1, |rig| {
        let worker = start(rig, HOURLY, CatchUp::All);
        let last = pass_hour(rig, MINUTE * 5);
        assert_eq!(worker.work(Status::Completed), [last]);

        rig.advance(-HOUR * 3);
        assert_eq!(worker.check_in(), None);
        pass_hour(rig, SECOND);
        assert_eq!(worker.work(Status::Completed), []);

        rig.advance(-DAY * 30);
        assert_eq!(worker.check_in(), Some(Defined { wrong_mark: Some(last) }));
        let on_time = pass_hour(rig, SECOND);
        assert_eq!(worker.work(Status::Completed), [on_time]);
        rig.advance(last + HOUR * 2 + MINUTE * 5 - rig.now());
        assert_eq!((worker.work(Status::Completed), rig.summary().missed), (vec![last + HOUR, last + HOUR * 2], 0));
    });
}

#[test]
fn jitter_is_the_same_for_all_workers_of_a_task() {
    on_each_store(1, |rig| {
        let start = || Worker::start(rig, Some(HOURLY), Policy { jitter: MINUTE * 30, ..policy(CatchUp::None, &[]) });
        let delay = |_| {
            rig.store.forget(&rig.task).unwrap();
            pass_hour(rig, MINUTE * 40);
            let (first, next) = (start(), rig.summary().next.unwrap());
            let (second, due) = (start(), pass_hour(rig, Micros::ZERO));
            assert!(due <= next && next <= due + MINUTE * 30);
            rig.advance(next - due - Micros(1));
            assert_eq!(first.work(Status::Completed), []);
            rig.advance(Micros(1));
            assert_eq!((second.work(Status::Completed), rig.summary().next), (vec![due], Some(next + HOUR)));
            next - due
        };
        assert_eq!((0..4).map(delay).collect::<BTreeSet<_>>().len(), 4);
    });
}

#[test]
fn what_is_dropped_leaves_a_trace_unless_it_was_paused() {
    on_each_store(1, |rig| {
        let worker = start(rig, HOURLY, CatchUp::Latest);
        let first = pass_hour(rig, HOUR * 2 + MINUTE);
        rig.store.set_paused(&rig.task, true).unwrap();
        rig.advance(HOUR * 10);
        rig.store.set_paused(&rig.task, false).unwrap();
        rig.advance(HOUR * 2);
        assert_eq!(worker.work(Status::Completed), [first + HOUR * 14]);

        let history = rig.store.history(&rig.task, 10).unwrap();
        let gaps: Vec<_> = history[1..]
            .iter()
            .map(|it| (it.attempt.due, it.ending.status, it.ending.reason.as_deref().unwrap()))
            .collect();
        let earlier = "3 occurrences were missed, from 2027-01-15 09:00:00 UTC to 2027-01-15 11:00:00 UTC";
        let later = "1 occurrence was missed, at 2027-01-15 22:00:00 UTC";
        assert_eq!(gaps, [(first + HOUR * 13, Status::Skipped, later), (first, Status::Skipped, earlier)]);
        assert_eq!((rig.summary().missed, rig.summary().totals), (4, [1, 0, 0, 0]));
    });
}

#[test]
fn a_task_is_stuck_after_two_leases_of_work_and_no_run() {
    on_each_store(1, |rig| {
        let worker = Worker::start(rig, None, policy(CatchUp::None, &[]));
        let put = |id| {
            let entry = NewEntry { id: Id::new([id]).unwrap(), time: Micros::ZERO, payload: b"n".into() };
            rig.store.put(&rig.task, &[entry]).unwrap();
        };
        let stuck_after = |thirds| {
            for _ in 0..thirds {
                rig.advance(LEASE / 3);
                worker.check_in();
            }
            is_stuck(rig)
        };
        assert!(!stuck_after(9));
        [1, 2].into_iter().for_each(put);
        assert!(!stuck_after(6) && stuck_after(1));

        // A claim that is handed back is no run.
        let (mut batch, _) = worker.begin().unwrap();
        worker.check_in();
        batch.withdraw();
        worker.settle(&mut batch);
        assert!(stuck_after(1));

        worker.end(worker.begin().unwrap().0, Status::Completed);
        assert!(!is_stuck(rig) && !stuck_after(6) && stuck_after(1));
        rig.store.set_paused(&rig.task, true).unwrap();
        assert!(!is_stuck(rig) && !stuck_after(9));
        rig.store.set_paused(&rig.task, false).unwrap();
        assert!(!stuck_after(6) && stuck_after(1));
        worker.leave();
        assert!(!is_stuck(rig));
    });
}
