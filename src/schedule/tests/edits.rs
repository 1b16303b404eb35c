//! What a client's calls do to a repeating entry, also in the middle of a run.

use super::world::{DAY, HOUR, MINUTE, Worker, id, policy, repeat, with_editor};
use crate::schedule::*;
use crate::store::tests::rig::{Rig, on_each_store};
use crate::store::time::SECOND;
use crate::store::{EntryState, Micros, NewEntry, Status, StoredEntry};

fn hours(count: i64) -> Every {
    Every::new(0, 0, HOUR * count).unwrap()
}

fn worker(rig: &Rig) -> Worker<'_> {
    Worker::start(rig, None, policy(CatchUp::None, &[MINUTE]))
}

fn entry(rig: &Rig) -> StoredEntry {
    rig.store.entry(&rig.task, &id()).unwrap().unwrap()
}

#[test]
fn a_new_series_has_missed_nothing() {
    on_each_store(1, |rig| {
        let (worker, now) = (worker(rig), rig.now());
        for (from, first) in [
            (None, HOUR),
            (Some(-SECOND), -SECOND),
            (Some(-DAY - SECOND * 59), -SECOND * 59),
            (Some(-MINUTE * 2), MINUTE * 58),
            (Some(DAY), DAY),
        ] {
            repeat(rig, hours(1), from.map(|from| now + from), CatchUp::All, "n");
            assert_eq!(entry(rig).entry.due, now + first);
            assert_eq!(worker.work(Status::Completed), Vec::from_iter((first < Micros::ZERO).then_some(now + first)));
            assert!(rig.store.cancel(&rig.task, &id()).unwrap());
        }
    });
}

#[test]
fn years_of_downtime_skip_no_month_and_take_no_time() {
    on_each_store(1, |rig| {
        let (worker, monthly) = (worker(rig), Every::new(1, 0, Micros::ZERO).unwrap());
        let each_second = Every::new(0, 0, SECOND).unwrap();
        let cases = [
            (monthly, CatchUp::All, 61, 0),
            (monthly, CatchUp::Latest, 1, 60),
            (monthly, CatchUp::None, 0, 61),
            (each_second, CatchUp::None, 1, 1830 * 86_400),
        ];
        for (every, catch_up, runs, missed) in cases {
            rig.store.cancel(&rig.task, &id()).unwrap();
            repeat(rig, every, Some(rig.now()), catch_up, "n");
            let before = rig.summary().missed;
            rig.advance(DAY * 1830);
            let dues = worker.work(Status::Completed);
            assert_eq!((dues.len(), rig.summary().missed - before), (runs, missed));
            assert!(dues.windows(2).all(|pair| (DAY * 27..DAY * 32).contains(&(pair[1] - pair[0]))));
        }
    });
}

#[test]
fn the_same_rule_changes_only_the_payload() {
    on_each_store(1, |rig| {
        let (worker, from) = (worker(rig), rig.now());
        repeat(rig, hours(1), Some(from), CatchUp::Latest, "old");
        let (batch, _) = worker.begin().unwrap();
        repeat(rig, hours(1), None, CatchUp::Latest, "newer");
        worker.end(batch, Status::Failed);
        repeat(rig, hours(1), Some(from), CatchUp::All, "newest");
        let StoredEntry { entry, last_error, .. } = entry(rig);
        assert_eq!((entry.time, entry.due, entry.failures, &*entry.payload), (from + MINUTE, from, 1, &b"newest"[..]));
        assert_eq!(last_error.as_deref(), Some("It broke"));
        rig.advance(HOUR * 2);
        assert_eq!(worker.work(Status::Completed), [from, from + HOUR, from + HOUR * 2]);
    });
}

#[test]
fn another_rule_holds_from_now_on() {
    on_each_store(1, |rig| {
        let worker = worker(rig);
        for (catch_up, is_running) in
            [(CatchUp::All, false), (CatchUp::All, true), (CatchUp::Latest, false), (CatchUp::Latest, true)]
        {
            rig.store.cancel(&rig.task, &id()).unwrap();
            let from = rig.now();
            repeat(rig, hours(1), Some(from), catch_up, "n");
            rig.advance(HOUR + MINUTE * 30);
            let (run, now) = (is_running.then(|| worker.begin().unwrap()), rig.now());
            repeat(rig, hours(5), None, catch_up, "n");
            run.into_iter().for_each(|(batch, _)| worker.end(batch, Status::Completed));
            let owed = [from, from + HOUR].into_iter().skip(is_running.into()).filter(|_| catch_up == CatchUp::All);
            assert_eq!(worker.work(Status::Completed), owed.collect::<Vec<_>>());
            assert_eq!(entry(rig).entry.time, now + HOUR * 5);
        }
    });
}

#[test]
fn a_move_takes_only_the_coming_occurrence() {
    on_each_store(1, |rig| {
        let worker = worker(rig);
        for (catch_up, is_running) in
            [(CatchUp::All, false), (CatchUp::All, true), (CatchUp::None, false), (CatchUp::None, true)]
        {
            rig.store.cancel(&rig.task, &id()).unwrap();
            let from = rig.now();
            repeat(rig, hours(1), Some(from), catch_up, "n");
            let (batch, _) = worker.begin().unwrap();
            let moves =
                || [MINUTE, MINUTE * 150].map(|to| assert!(with_editor(rig, |editor| editor.move_to(from + to))));
            is_running.then(moves);
            worker.end(batch, Status::Completed);
            (!is_running).then(moves);
            let mut dues = worker.work(Status::Completed);
            for _ in 0..6 {
                rig.advance(MINUTE * 30);
                dues.extend(worker.work(Status::Completed));
            }
            assert_eq!(dues, [120, 150, 180].map(|minutes| from + MINUTE * minutes));
        }
    });
}

#[test]
fn a_retry_keeps_its_occurrence_and_at_ends_the_series() {
    on_each_store(1, |rig| {
        let (worker, now) = (worker(rig), rig.now());
        repeat(rig, hours(1), None, CatchUp::Latest, "n");
        assert!(with_editor(rig, |editor| editor.retry()));
        assert_eq!(worker.work(Status::Failed), [now + HOUR]);
        assert!(with_editor(rig, |editor| editor.retry()));
        let (batch, attempt) = worker.begin().unwrap();
        assert_eq!((attempt.due, attempt.number, with_editor(rig, |editor| editor.retry())), (now + HOUR, 2, false));
        worker.end(batch, Status::Failed);
        assert_eq!((entry(rig).state, entry(rig).entry.time), (EntryState::Waiting, now + HOUR * 2));

        rig.advance(HOUR * 2);
        let (batch, _) = worker.begin().unwrap();
        rig.store.put(&rig.task, &[NewEntry { id: id(), time: now, payload: b"n".into() }]).unwrap();
        worker.end(batch, Status::Completed);
        assert_eq!((every_of(&entry(rig)), worker.work(Status::Completed)), (None, vec![now]));
        assert_eq!(rig.store.entry(&rig.task, &id()), Ok(None));
    });
}

#[test]
fn a_series_that_is_set_anew_during_a_run_owes_no_retry() {
    on_each_store(1, |rig| {
        let (worker, from) = (worker(rig), rig.now());
        repeat(rig, hours(1), Some(from), CatchUp::All, "n");
        let (batch, _) = worker.begin().unwrap();
        rig.advance(SECOND);
        assert!(rig.store.cancel(&rig.task, &id()).unwrap());
        repeat(rig, hours(1), Some(from), CatchUp::All, "n");
        worker.end(batch, Status::Failed);
        rig.advance(HOUR);
        assert_eq!(worker.work(Status::Completed), [from + HOUR]);
    });
}

#[test]
fn a_rule_that_cannot_be_read_fails_its_entry_alone() {
    on_each_store(1, |rig| {
        let worker = worker(rig);
        repeat(rig, hours(1), Some(rig.now()), CatchUp::Latest, "n");
        let damage = crate::store::Rewrite {
            series: crate::store::StoredSeries { rule: b"?".into(), progress: b"?".into() },
            payload: None,
            timing: None,
        };
        rig.store.swap(&rig.task, &id(), Some(&entry(rig)), &damage).unwrap();
        assert_eq!(worker.work(Status::Completed), []);
        let StoredEntry { state, last_error, .. } = entry(rig);
        assert_eq!(
            (state, last_error.unwrap().as_str()),
            (EntryState::Failed, "The entry is damaged: its rule can't be read")
        );
        repeat(rig, hours(1), Some(rig.now()), CatchUp::Latest, "n");
        assert_eq!(worker.work(Status::Completed), [rig.now()]);
    });
}

#[test]
fn a_move_during_a_run_outlasts_a_new_rule() {
    on_each_store(1, |rig| {
        let (worker, from) = (worker(rig), rig.now());
        repeat(rig, hours(1), Some(from), CatchUp::All, "n");
        let (batch, _) = worker.begin().unwrap();
        assert!(with_editor(rig, |editor| editor.move_to(from + HOUR * 3)));
        repeat(rig, hours(5), None, CatchUp::All, "n");
        worker.end(batch, Status::Completed);
        assert_eq!((worker.work(Status::Completed), entry(rig).entry.time), (vec![], from + HOUR * 3));
    });
}
