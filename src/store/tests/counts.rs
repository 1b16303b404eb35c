//! The counts behind the charts, and the ends of tasks' last runs.

use super::rig::{Rig, on_each_store};
use crate::store::time::SECOND;
use crate::store::*;

fn slot(number: u32, period: i64, first: i64) -> Slot {
    Slot { number, period, sums: [first, 1, 1 << 50, 0] }
}

fn add(rig: &Rig, task: &Counted, slots: &[Slot]) {
    assert_eq!(rig.store.add_counts(&[(task.clone(), slots.into())]), [Ok(())]);
}

fn read(rig: &Rig, task: &Counted) -> Vec<Slot> {
    let mut slots = rig.store.counts(std::slice::from_ref(task), 1..1619).remove(0).unwrap();
    slots.sort_by_key(|slot| slot.number);
    slots
}

#[test]
fn a_slot_adds_up_one_period_at_a_time() {
    on_each_store(1, |rig| {
        let task = &Some(rig.task.clone());
        assert_eq!(read(rig, task), []);
        rig.set("a", SECOND);
        add(rig, task, &[slot(0, 7, 1), slot(1, 7, 2), slot(2, 7, 3), slot(1618, 7, 4), slot(1619, 7, 5)]);
        add(rig, task, &[slot(1, 7, 10), slot(2, 8, 20), slot(1618, 6, 30)]);
        let added = Slot { number: 1, period: 7, sums: [12, 2, 1 << 51, 0] };
        assert_eq!(read(rig, task), [added, slot(2, 8, 20), slot(1618, 6, 30)]);
        let all: Vec<_> = (1..1619).map(|number| slot(number, 9, number.into())).collect();
        add(rig, task, &all);
        assert_eq!(read(rig, task), all);
    });
}

#[test]
fn counts_go_with_their_task_and_those_of_the_namespace_stay() {
    on_each_store(1, |rig| {
        let (task, unknown) = (Some(rig.task.clone()), Name::new("unknown"));
        rig.set("a", SECOND);
        let counts =
            [(None, vec![slot(1, 7, 1)]), (task.clone(), vec![slot(1, 7, 2)]), (unknown.clone(), vec![slot(1, 7, 3)])];
        assert_eq!(rig.store.add_counts(&counts), [Ok(()), Ok(()), Ok(())]);
        let read = rig.store.counts(&[task.clone(), unknown, None], 0..2);
        assert_eq!(read, [Ok(vec![slot(1, 7, 2)]), Ok(vec![]), Ok(vec![slot(1, 7, 1)])]);
        assert_eq!(rig.store.tasks(), Ok(vec![rig.task.clone()]));
        rig.store.forget(&rig.task).unwrap();
        rig.set("a", SECOND);
        assert_eq!(rig.store.counts(&[task, None], 0..2), [Ok(vec![]), Ok(vec![slot(1, 7, 1)])]);
    });
}

#[test]
fn a_glance_is_exact_up_to_where_it_says() {
    on_each_store(1, |rig| {
        let entry = |id: i64| NewEntry {
            id: Id::new(id.to_string()).unwrap(),
            time: rig.now() + SECOND * (id - 2),
            payload: vec![0],
        };
        let tasks: Vec<Name> = (0..2048).map(|number| Name::new(number.to_string()).unwrap()).collect();
        // With so many large tasks, MySQL stops short of the largest even at its second look.
        for task in &tasks[..260] {
            rig.store.put(task, &(0..if task == &tasks[0] { 200 } else { 51 }).map(entry).collect::<Vec<_>>()).unwrap();
        }
        let glances = rig.store.glances(&tasks);
        let [large, small] = [0, 1].map(|index| glances[index].clone().unwrap().unwrap());
        assert_eq!((small.summary.waiting, small.summary.overdue, &glances[260]), (51, 3, &Ok(None)));
        assert!(small.most >= 51);
        assert_eq!(large.summary.waiting, large.most.saturating_add(1).min(200));
        assert!((1..=3).contains(&large.summary.overdue));
    });
}

#[test]
fn the_last_ending_is_that_of_the_newest_record() {
    on_each_store(1, |rig| {
        let tasks = [Name::new("unknown").unwrap(), rig.task.clone()];
        rig.store.record(&rig.task, &rig.run_record("a", Status::Completed)).unwrap();
        rig.advance(SECOND);
        let mut last = rig.run_record(&"b".repeat(LONGEST_NAME), Status::TimedOut);
        (last.ending.host, last.ending.output) = ("h".repeat(255), Some(vec![0xff; 32 << 10]));
        last.ending.duration = SECOND;
        rig.store.record(&rig.task, &last).unwrap();
        assert_eq!(rig.store.last_endings(&tasks), [Ok(None), Ok(Some((Status::TimedOut, rig.now() + SECOND)))]);
    });
}
