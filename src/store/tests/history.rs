//! The runs that a task keeps, and its totals.

use super::rig::on_each_store;
use super::steps::*;
use crate::store::time::SECOND;
use crate::store::*;

#[test]
fn a_run_without_a_claim_adds_its_task_and_changes_no_entry() {
    on_each_store(1, |rig| {
        let mut first = rig.run_record("a", Status::TimedOut);
        (first.ending.reason, first.ending.output) = (Some("why".into()), Some(b"\0\xff".into()));
        first.ending.trace = Some(b"#0 {main}".into());
        rig.store.record(&rig.task, &first).unwrap();
        assert_eq!((rig.store.tasks(), rig.state().definition), (Ok(vec![rig.task.clone()]), None));
        assert_eq!(rig.summary().last_success, None);
        rig.set("kept", SECOND);
        rig.define_as(cron_definition(SECOND));
        rig.advance(SECOND);
        let second = rig.run_record("b", Status::Completed);
        (0..2).for_each(|_| rig.store.record(&rig.task, &second).unwrap());
        assert_eq!(rig.store.history(&rig.task, 9), Ok(vec![second, first]));
        assert_eq!((rig.state().totals, rig.summary().last_success), ([1, 0, 0, 1], Some(rig.now())));
        assert_eq!((rig.state().definition, rig.summary().waiting), (Some(cron_definition(SECOND)), 2));
    });
}

#[test]
fn history_keeps_the_last_runs_and_as_many_failures() {
    on_each_store(1, |rig| {
        rig.fill(&["a"]);
        let (claim, mut all) = (rig.take(1), Vec::new());
        for step in 1..=6 {
            let status = |index: usize| [Status::Failed, Status::Completed][index % 2];
            let record = |index| (rig.advance(Micros(1)), rig.run_record(&format!("{step} {index}"), status(index))).1;
            let records: Vec<_> = (0..50).map(record).collect();
            all.extend(records.clone());
            let last_success = Some(Micros(1_800_000_000_000_000));
            rig.settle(&Settlement { step, records, totals: [25, 1, 25, 2], last_success, ..settlement(&claim, &[]) });
        }
        let is_kept = |(age, record): &(usize, Record)| *age < 100 || *age < 200 && record.ending.status.is_failure();
        let kept: Vec<_> = all.into_iter().rev().enumerate().filter(is_kept).map(|(_, record)| record).collect();
        for limit in [0, 1, 100, 120, 1000] {
            assert_eq!(rig.store.history(&rig.task, limit).unwrap(), kept[..limit.min(150)], "{limit}");
        }
        assert_eq!(
            (rig.summary().totals, rig.summary().last_success),
            ([150, 6, 150, 12], Some(Micros(1_800_000_000_000_000)))
        );
    });
}

#[test]
fn the_run_of_a_task_that_was_forgotten_leaves_no_trace() {
    on_each_store(1, |rig| {
        rig.fill(&["a"]);
        let claim = rig.take(1);
        rig.store.forget(&rig.task).unwrap();
        let records = vec![rig.run_record("a", Status::Failed)];
        assert!(rig.settle(&Settlement { records, totals: [0, 0, 1, 0], ..settlement(&claim, &[("a", Fate::Fail)]) }));
        assert_eq!((rig.store.tasks(), rig.store.history(&rig.task, 9), rig.find("a")), (Ok(vec![]), Ok(vec![]), None));
    });
}
