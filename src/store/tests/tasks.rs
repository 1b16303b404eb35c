//! Defining tasks, counting their workers, pausing and forgetting them.

use super::rig::{LEASE, on_each_store};
use super::steps::*;
use crate::store::time::SECOND;
use crate::store::*;

fn full_definition() -> Definition {
    let (progress, terms) = (b"\0\xff".into(), b"terms".into());
    let (since, triggered) = (Micros(1_800_000_000_000_000), Some(Micros(1_700_000_000_000_000)));
    let cron = CronState { schedule: "Europe/Berlin @daily".into(), since, triggered, progress, terms };
    Definition { cron: Some(cron), entry: Some(CronEntry { time: SECOND * 5, failures: 3 }) }
}

fn sorted(mut notes: Vec<Vec<u8>>) -> String {
    notes.sort();
    String::from_utf8(notes.join(&b' ')).unwrap()
}

#[test]
fn an_unknown_task_has_only_the_time() {
    on_each_store(1, |rig| {
        let empty = TaskState { outlook: Outlook { now: rig.now(), ..Outlook::default() }, ..TaskState::default() };
        assert_eq!((rig.state(), rig.outlook()), (empty.clone(), empty.outlook));
        assert_eq!((rig.check_in_for("worker", LEASE, "note"), rig.store.tasks()), (empty, Ok(vec![])));
    });
}

#[test]
fn a_definition_comes_back_whole() {
    on_each_store(1, |rig| {
        let no_entry = Definition { entry: None, ..full_definition() };
        for new in [full_definition(), cron_definition(SECOND), no_entry, Definition::default(), full_definition()] {
            rig.define_as(new.clone());
            assert_eq!((rig.state().definition, rig.summary().cron), (Some(new.clone()), new.cron));
            assert_eq!(rig.outlook().next_entry, new.entry.map(|entry| entry.time));
        }
        let claim = rig.claim("lease", 1, true).claim.unwrap();
        assert_eq!(
            claim.entries,
            [Entry { id: Id::cron(), time: SECOND * 5, due: SECOND * 5, failures: 3, ..Entry::default() }]
        );
        assert_eq!((claim.cron, rig.store.tasks()), (full_definition().cron, Ok(vec![rig.task.clone()])));
    });
}

#[test]
fn a_change_needs_each_part_to_be_as_expected() {
    let faults: [fn(&mut CronState, &mut CronEntry, &mut bool); 8] = [
        |cron, _, _| cron.schedule.make_ascii_lowercase(),
        |cron, _, _| cron.since += Micros(1),
        |cron, _, _| cron.triggered = None,
        |cron, _, _| cron.progress.clear(),
        |cron, _, _| cron.terms.push(0),
        |_, entry, _| entry.time += Micros(1),
        |_, entry, _| entry.failures = 0,
        |_, _, is_held| *is_held = true,
    ];
    on_each_store(1, |rig| {
        let ordinary = TaskState { definition: Some(Definition::default()), ..TaskState::default() };
        assert!(!rig.change_from(&ordinary, full_definition()) && rig.store.tasks().unwrap().is_empty());
        rig.define_as(full_definition());
        for fault in faults {
            let mut state = rig.state();
            let Definition { cron, entry } = state.definition.as_mut().unwrap();
            fault(cron.as_mut().unwrap(), entry.as_mut().unwrap(), &mut state.is_entry_held);
            assert!(!rig.change_from(&state, Definition::default()));
        }
        assert!(![ordinary, TaskState::default()].iter().any(|state| rig.change_from(state, Definition::default())));
        assert_eq!(rig.state().definition, Some(full_definition()));
    });
}

#[test]
fn a_cron_entry_that_is_written_during_its_run_outlasts_the_fate() {
    on_each_store(1, |rig| {
        for new in [cron_definition(SECOND), Definition::default()] {
            rig.define_as(cron_definition(SECOND));
            let (before, claim) = (rig.state(), rig.claim(&rig.new_lease(), 1, true).claim.unwrap());
            assert!(!rig.change_from(&before, new.clone()));
            rig.define_as(new.clone());
            assert!(rig.state().is_entry_held && rig.outlook().next_entry.is_none());
            rig.settle(&Settlement { fates: vec![(Id::cron(), wait(SECOND * 9, 4))], ..settlement(&claim, &[]) });
            assert_eq!((rig.state().definition, rig.state().is_entry_held), (Some(new), false));
        }
    });
}

#[test]
fn a_settlement_keeps_the_progress_and_takes_the_trigger() {
    on_each_store(1, |rig| {
        let cron = || rig.state().definition.unwrap().cron.unwrap();
        rig.define_as(full_definition());
        let first = settlement(&rig.claim("lease", 1, true).claim.unwrap(), &[]);
        rig.settle(&Settlement { progress: Some("next".into()), missed: 2, ..first.clone() });
        assert_eq!(cron(), CronState { progress: "next".into(), ..full_definition().cron.unwrap() });
        let fates = vec![(Id::cron(), wait(SECOND * 9, 0))];
        rig.settle(&Settlement { step: 2, fates, takes_trigger: true, missed: 3, ..first });
        assert_eq!((cron().triggered, cron().progress, rig.summary().missed), (None, "next".into(), 5));
        assert_eq!(rig.state().definition.unwrap().entry, Some(CronEntry { time: SECOND * 9, failures: 0 }));
    });
}

#[test]
fn many_tasks_are_answered_in_their_order() {
    on_each_store(1, |rig| {
        let time = |index: usize| Micros(index as i64 * 7919 % 1200);
        let tasks: Vec<_> = (0..1200).map(|index| name(&format!("task {}", time(index).0))).collect();
        let change = |(index, task): (usize, &Name)| {
            let expected = (index % 100 == 1).then(Definition::default);
            TaskChange { task: task.clone(), expected, expects_entry_held: false, new: cron_definition(time(index)) }
        };
        let written = rig.store.write_tasks(&tasks.iter().enumerate().map(change).collect::<Vec<_>>());
        let attendances: Vec<_> =
            tasks.iter().map(|task| Attendance { task: task.clone(), note: task.bytes().into() }).collect();
        let (states, views) = (rig.store.check_in("worker", LEASE, &attendances), rig.store.peek(&tasks));
        assert_eq!(rig.store.read_tasks(&tasks), states);
        for (index, summary) in rig.store.summaries(&tasks).into_iter().enumerate() {
            let (next, state) = ((index % 100 != 1).then(|| time(index)), states[index].as_ref().unwrap());
            assert_eq!((&written[index], &views[index]), (&Ok(next.is_some()), &Ok(state.outlook)));
            assert_eq!((state.outlook.next_entry, summary.unwrap().and_then(|summary| summary.next)), (next, next));
            assert_eq!(state.workers, Vec::from_iter(next.map(|_| tasks[index].bytes())));
        }
        assert_eq!(rig.store.tasks().unwrap().len(), 1188);
        assert!(
            rig.store.peek(&[]).is_empty() && rig.store.write_tasks(&[]).is_empty() && rig.store.tend(&[]).is_empty()
        );
    });
}

#[test]
fn a_worker_counts_until_its_time_is_up_or_it_leaves() {
    on_each_store(1, |rig| {
        rig.fill(&[]);
        rig.check_in_for("one", SECOND, "a");
        rig.check_in_for("two", LEASE, "b");
        assert_eq!(sorted(rig.check_in_for("three", LEASE, "b").workers), "a b b");
        assert_eq!(sorted(rig.check_in_for("two", LEASE, "c").workers), "a b c");
        rig.advance(SECOND);
        assert_eq!(
            (sorted(rig.state().workers), sorted(rig.summary().notes), rig.summary().workers),
            ("b c".into(), "b c".into(), 2)
        );
        assert_eq!(sorted(rig.check_in_for("three", Micros::ZERO, "b").workers), "c");
    });
}

#[test]
fn a_pause_holds_entries_back_and_is_told_to_the_next_claim() {
    on_each_store(1, |rig| {
        let (start, pause) =
            (rig.now(), |paused| (rig.store.set_paused(&rig.task, paused).unwrap(), rig.advance(SECOND)));
        pause(true);
        assert!(rig.summary().paused && !rig.outlook().is_defined);
        rig.define_as(cron_definition(SECOND));
        pause(true);
        let look = rig.claim("lease", 1, true);
        assert!(look.claim.is_none() && look.next_entry.is_none() && rig.outlook().next_entry.is_none());
        assert_eq!(rig.summary().next, Some(SECOND));
        pause(false);
        pause(false);
        assert_eq!(rig.claim("lease", 1, true).claim.unwrap().pause, Some(start..start + SECOND * 2));
        pause(true);
        rig.let_lapse();
        let lapsed = rig.claim("other", 1, true).claim.unwrap();
        assert_eq!((lapsed.origin, lapsed.pause), (Origin::Lapsed, Some(start..start + SECOND * 2)));
    });
}

#[test]
fn forgetting_leaves_only_the_leases_that_are_alive() {
    on_each_store(1, |rig| {
        rig.fill(&["failed", "lapsed", "held", "waiting"]);
        rig.fail_next(Fate::Fail, "no");
        let (_lapsed, alive) = (rig.take(1), rig.take(1));
        rig.tend(&alive, Some(LEASE * 2), None);
        rig.store.record(&rig.task, &rig.run_record("a", Status::Failed)).unwrap();
        rig.store.set_paused(&rig.task, true).unwrap();
        rig.let_lapse();
        rig.check_in_for("worker", LEASE, "note");
        rig.store.forget(&rig.task).unwrap();
        assert_eq!((rig.store.tasks(), rig.state().definition, rig.find("held")), (Ok(vec![]), None, None));
        assert!(rig.tend(&alive, Some(LEASE), None).is_held && rig.store.history(&rig.task, 9).unwrap().is_empty());
        rig.fill(&["held"]);
        assert!(rig.look(9).claim.is_none());
        rig.end(&alive, &[("held", Fate::Fail)]);
        let next = Some(rig.now() - Micros(1));
        assert_eq!(rig.summary(), Summary { waiting: 1, overdue: 1, next, now: rig.now(), ..Summary::default() });
        assert!(rig.take(9).token > alive.token);
    });
}

#[test]
fn a_summary_counts_the_entries_of_a_lapsed_lease_as_overdue() {
    on_each_store(1, |rig| {
        let start = rig.now();
        rig.fill(&["failed", "lapsed 1", "lapsed 2", "held", "due"]);
        rig.set("later", start + LEASE * 9);
        rig.fail_next(Fate::Fail, "no");
        rig.take(2);
        rig.advance(SECOND);
        rig.take(1);
        assert_eq!((rig.summary().running, rig.state().oldest_lease), (3, Some(start)));
        rig.advance(LEASE - SECOND);
        let Summary { waiting, overdue, running, failed, next, .. } = rig.summary();
        assert_eq!((waiting, overdue, running, failed, next), (4, 3, 1, 1, Some(start - Micros(4))));
        let Outlook { next_entry, next_lapse, .. } = rig.outlook();
        assert_eq!((next_entry, next_lapse), (Some(start - Micros(1)), Some(rig.now())));
        assert_eq!(rig.state().oldest_lease, Some(start + SECOND));
    });
}
