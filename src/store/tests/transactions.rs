//! What an application's open transaction holds up, and what it does not.

use std::slice;

use super::limits::limited;
use super::rig::LEASE;
use super::shop::at_each_isolation;
use super::steps::*;
use crate::store::EntryState::{Failed, Waiting};
use crate::store::time::{MILLISECOND, SECOND};
use crate::store::*;

/// Each kind of write, on ids that begin with the prefix. Only the first two exist.
fn write_all(store: &dyn Store, task: &Name, prefix: &str) {
    let given = |number: u8| format!("{prefix}{number}");
    assert_eq!(store.add(task, &new_entry(&given(0), SECOND)), Ok(false));
    assert_eq!(store.cancel(task, &id(&given(1))), Ok(true));
    assert_eq!(store.cancel(task, &id(&given(2))), Ok(false));
    assert_eq!(store.reschedule(task, &id(&given(3)), SECOND), Ok(Touched::Missing));
    assert_eq!(store.hasten(task, &id(&given(4))), Ok(Touched::Missing));
    assert_eq!(store.complete(task, 1, &id(&given(5))), Ok(false));
    assert_eq!(store.add(task, &new_entry(&given(6), SECOND)), Ok(true));
    assert_eq!(store.put(task, &[new_entry(&given(7), SECOND)]), Ok(()));
    let timing = Some(Timing { time: SECOND, due: SECOND, failures: 0 });
    let new = Rewrite { series: series("rule", "first"), payload: None, timing };
    assert_eq!(store.swap(task, &id(&given(8)), None, &new), Ok(Swap::Done));
}

#[test]
fn requests_on_different_entries_do_not_wait_for_each_other() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.fill(&["a0", "a1", "b0", "b1"]);
        shop.roll_back(|first| {
            write_all(first, task, "a");
            shop.commit(|second| write_all(second, task, "b"));
            ["a", "a25", "a9", "z"].iter().for_each(|given| rig.set(given, SECOND * 2));
        });
        assert_eq!(rig.listed_ids(Waiting), ["b6", "b7", "b8", "a", "a25", "a9", "z", "a0", "a1", "b0"]);
        assert_eq!(rig.summary().failed, 0);
    });
}

#[test]
fn an_entry_needs_no_row_of_its_task() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.store.put(&name("other"), &[new_entry("a", SECOND)]).unwrap();
        shop.commit(|store| store.put(task, &[new_entry("a", SECOND)]).unwrap());
        shop.commit(|store| {
            ["b", "z"].iter().for_each(|task| store.put(&name(task), &[new_entry("a", SECOND)]).unwrap())
        });
        assert_eq!(rig.store.tasks(), Ok(vec![task.clone(), name("b"), name("other"), name("z")]));
        assert_eq!((rig.summary().waiting, rig.outlook().next_entry, rig.state().definition), (1, Some(SECOND), None));
        rig.fill(&[]);
        assert_eq!(ids(&rig.take(9).entries), ["a"]);
    });
}

#[test]
fn a_claim_passes_over_a_locked_entry_and_looks_again_soon() {
    at_each_isolation(|shop| {
        let rig = &shop.rig;
        rig.fill(&["locked", "free"]);
        shop.commit(|store| {
            assert_eq!(store.add(&rig.task, &new_entry("locked", SECOND)), Ok(false));
            assert_eq!(ids(&rig.take(9).entries), ["free"]);
            let look = rig.look(9);
            assert!(look.claim.is_none() && look.next_entry == Some(rig.now() + MILLISECOND * 100));
        });
        assert_eq!(ids(&rig.take(9).entries), ["locked"]);
    });
}

#[test]
fn a_locked_entry_holds_up_neither_its_batch_nor_a_slot() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.fill(&["set", "failed", "removed", "free", "next"]);
        let (batch, later) = (limited(rig, 4, Some(1), None).claim.unwrap(), rig.now() + SECOND);
        shop.commit(|kept| {
            kept.put(task, &[new_entry("set", later)]).unwrap();
            shop.roll_back(|undone| {
                assert_eq!(
                    [undone.cancel(task, &id("failed")), undone.cancel(task, &id("removed"))],
                    [Ok(true), Ok(true)]
                );
                assert!(rig.tend(&batch, Some(LEASE), Some(b"note")).is_held);
                let fates =
                    [("set", Fate::Remove), ("failed", Fate::Fail), ("removed", Fate::Remove), ("free", Fate::Remove)];
                let (errors, totals) = (vec![(id("failed"), "why".into())], [3, 0, 1, 0]);
                assert!(rig.settle(&Settlement { errors, totals, ..settlement(&batch, &fates) }));
                assert_eq!((rig.find("free"), rig.state().totals), (None, totals));
                let next = limited(rig, 4, Some(1), None).claim.unwrap();
                rig.end(&next, &[("next", Fate::Remove)]);
                assert_eq!(rig.look(9).next_entry, Some(rig.now() + MILLISECOND * 100));
            });
        });
        assert_eq!((rig.outlook().next_entry, rig.look(9).next_entry), (Some(rig.now()), Some(later)));
        assert_eq!((rig.find("removed"), rig.timing("set")), (None, (Waiting, later, later, 0)));
        assert_eq!(rig.find("failed").map(|found| (found.state, found.last_error)), Some((Failed, Some("why".into()))));
        assert_eq!((rig.outlook().next_entry, rig.summary().waiting), (Some(later), 1));
    });
}

#[test]
fn a_batch_that_is_most_of_its_task_waits_for_no_other_entry() {
    at_each_isolation(|shop| {
        let (rig, all) = (&shop.rig, Vec::from_iter((10..42).map(|number| number.to_string())));
        let all: Vec<_> = all.iter().map(String::as_str).collect();
        rig.fill(&all);
        shop.commit(|store| {
            ["10", "25", "41"].iter().for_each(|given| store.put(&rig.task, &[new_entry(given, SECOND)]).unwrap());
            let claim = rig.take(100);
            assert_eq!(claim.entries.len(), 29);
            rig.end(&claim, &Vec::from_iter(all.iter().map(|&given| (given, Fate::Remove))));
        });
        assert_eq!(rig.listed_ids(Waiting), ["10", "25", "41"]);
    });
}

#[test]
fn cron_tasks_are_defined_beside_a_locked_entry() {
    at_each_isolation(|shop| {
        let rig = &shop.rig;
        let change =
            |task: &str, expected, new| TaskChange { task: name(task), expected, expects_entry_held: false, new };
        let (tasks, cron) = (["a", "b", "c", "d"], cron_definition(SECOND));
        rig.fill(&[]);
        shop.commit(|store| {
            store.put(&rig.task, &[new_entry("a", SECOND)]).unwrap();
            // At this level, MySQL has locked the task's row by reading it.
            if shop.is_postgres() || shop.isolation != "SERIALIZABLE" {
                assert_eq!(
                    rig.store.write_tasks(&tasks.map(|task| change(task, None, cron.clone()))),
                    vec![Ok(true); 4]
                );
                let ordinary = tasks.map(|task| change(task, Some(cron.clone()), Definition::default()));
                assert_eq!(rig.store.write_tasks(&ordinary), vec![Ok(true); 4]);
            }
        });
    });
}

#[test]
fn a_pause_or_a_kill_that_is_not_committed_holds_up_no_worker() {
    at_each_isolation(|shop| {
        let rig = &shop.rig;
        rig.fill(&["a", "b"]);
        let claim = rig.take(1);
        shop.commit(|store| {
            store.set_paused(&rig.task, true).unwrap();
            // At this level, MySQL locks all that is read.
            if shop.is_postgres() || shop.isolation != "SERIALIZABLE" {
                assert_eq!(store.mark_killed(&rig.task, &claim.lease, &id("a")), Ok(true));
            }
            assert_eq!(rig.tend(&claim, Some(LEASE), None), Tended { is_held: true, killed: Vec::new() });
            rig.check_in_for("worker", LEASE, "note");
            rig.end(&claim, &[("a", Fate::Remove)]);
            assert_eq!(ids(&rig.take(1).entries), ["b"]);
        });
        assert!(rig.summary().paused);
    });
}

#[test]
fn an_old_snapshot_never_hides_an_entry_from_a_write() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.fill(&[]);
        let may_fail = shop.is_postgres() && shop.isolation != "READ COMMITTED";
        for given in ["cancelled", "swapped"] {
            shop.roll_back(|store| {
                assert_eq!(store.cancel(task, &id("other")), Ok(false));
                rig.set_series(given, SECOND);
                let new = Rewrite { series: series("rule", "other"), payload: None, timing: None };
                let sees_it = match given {
                    "cancelled" => store.cancel(task, &id(given)),
                    _ => store.swap(task, &id(given), None, &new).map(|swap| matches!(swap, Swap::Differs(Some(_)))),
                };
                assert!(if may_fail { matches!(sees_it, Err(Error::Outage { .. })) } else { sees_it == Ok(true) });
            });
        }
    });
}

#[test]
fn a_trigger_is_undone_with_its_transaction() {
    at_each_isolation(|shop| {
        let rig = &shop.rig;
        rig.define_as(cron_definition(SECOND));
        let trigger = |store: &dyn Store| {
            let expected = store.read_tasks(slice::from_ref(&rig.task)).remove(0).unwrap().definition;
            let change = TaskChange {
                task: rig.task.clone(),
                expected,
                expects_entry_held: false,
                new: cron_definition(SECOND * 2),
            };
            assert_eq!(store.write_tasks(&[change]), [Ok(true)]);
            assert_eq!(store.put(&rig.task, &[new_entry("a", SECOND)]), Err(Error::IsCron(rig.task.clone())));
        };
        shop.roll_back(trigger);
        assert_eq!(rig.state().definition, Some(cron_definition(SECOND)));
        shop.commit(trigger);
        assert_eq!(rig.state().definition, Some(cron_definition(SECOND * 2)));
    });
}
