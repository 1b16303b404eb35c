//! Entries that repeat.

use super::rig::{LEASE, Rig, on_each_store};
use super::steps::*;
use crate::store::EntryState::{Failed, Running, Waiting};
use crate::store::time::SECOND;
use crate::store::*;

fn swap(rig: &Rig, expected: Option<&StoredEntry>, payload: Option<&str>, time: Option<Micros>) -> Result<Swap> {
    let timing = time.map(|time| Timing { time, due: time - SECOND, failures: 0 });
    let new = Rewrite { series: series("new rule", "\0\u{ff}"), payload: payload.map(Vec::from), timing };
    rig.store.swap(&rig.task, &id("a"), expected, &new)
}

fn advance(rig: &Rig, claim: &Claim, fate: Fate) {
    let advances = vec![Advance { id: id("a"), due: SECOND * 50, progress: "second".into() }];
    let errors = vec![(id("a"), "no".into())];
    assert!(rig.settle(&Settlement { advances, errors, ..settlement(claim, &[("a", fate)]) }));
}

#[test]
fn a_swap_needs_the_series_and_the_holding_that_it_expects() {
    on_each_store(1, |rig| {
        let differs = || Ok(Swap::Differs(rig.find("a").map(Box::new)));
        rig.fill(&["a"]);
        let plain = rig.find("a");
        assert_eq!(swap(rig, None, None, Some(SECOND)), differs());
        assert_eq!(swap(rig, plain.as_ref(), None, Some(SECOND * 9)), Ok(Swap::Done));
        assert_eq!(
            (rig.timing("a"), rig.find("a").unwrap().entry.payload),
            ((Waiting, SECOND * 9, SECOND * 8, 0), "a".into())
        );
        assert_eq!(swap(rig, plain.as_ref(), Some("x"), None), differs());
        let (waiting, claim) = (rig.find("a"), rig.take(1));
        assert_eq!(claim.entries[0].series, Some(series("new rule", "\0\u{ff}")));
        assert_eq!(swap(rig, waiting.as_ref(), Some("x"), None), differs());
        advance(rig, &claim, wait(SECOND, 0));
        assert_eq!(swap(rig, waiting.as_ref(), Some("x"), None), differs());
        assert_eq!(rig.find("a").unwrap().entry.payload, b"a");
        let last = rig.find("a");
        assert_eq!(rig.store.cancel(&rig.task, &id("a")), Ok(true));
        assert_eq!((swap(rig, last.as_ref(), None, Some(SECOND)), rig.find("a")), (Ok(Swap::Differs(None)), None));
    });
}

#[test]
fn a_swap_without_a_timing_does_not_count_as_setting() {
    on_each_store(1, |rig| {
        rig.fill(&[]);
        rig.set_series("a", SECOND);
        let claim = rig.take(1);
        assert_eq!(swap(rig, rig.find("a").as_ref(), Some("new"), None), Ok(Swap::Done));
        advance(rig, &claim, Fate::Fail);
        assert_eq!(swap(rig, rig.find("a").as_ref(), None, None), Ok(Swap::Done));
        let StoredEntry { entry, state, last_error, .. } = rig.find("a").unwrap();
        assert_eq!(
            (state, entry.due, entry.payload, last_error),
            (Failed, SECOND * 50, "new".into(), Some("no".into()))
        );
        assert_eq!(swap(rig, rig.find("a").as_ref(), None, Some(SECOND * 7)), Ok(Swap::Done));
        assert_eq!((rig.timing("a"), rig.find("a").unwrap().last_error), ((Waiting, SECOND * 7, SECOND * 6, 0), None));
    });
}

#[test]
fn a_swap_with_a_timing_outlasts_the_fate_but_takes_the_progress() {
    on_each_store(1, |rig| {
        rig.fill(&[]);
        rig.set_series("a", SECOND);
        let claim = rig.take(1);
        assert_eq!(swap(rig, rig.find("a").as_ref(), None, Some(SECOND * 7)), Ok(Swap::Done));
        assert!(rig.timing("a").0 == Running && rig.look(1).claim.is_none());
        advance(rig, &claim, Fate::Fail);
        assert_eq!(rig.timing("a"), (Waiting, SECOND * 7, SECOND * 6, 0));
        assert_eq!(rig.find("a").unwrap().series(), Some(&series("new rule", "second")));
    });
}

#[test]
fn an_advance_goes_with_its_fate() {
    on_each_store(1, |rig| {
        rig.fill(&[]);
        rig.set_series("a", SECOND);
        advance(rig, &rig.take(1), wait(SECOND * 60, 1));
        let stored = rig.list(Waiting, 9).remove(0);
        assert_eq!((stored.series(), &stored.last_error), (Some(&series("rule", "second")), &Some("no".into())));
        assert_eq!(rig.timing("a"), (Waiting, SECOND * 60, SECOND * 50, 1));
        rig.take(1);
        rig.let_lapse();
        let lapsed = rig.take(1);
        assert_eq!(lapsed.entries[0].series, Some(series("rule", "second")));
        advance(rig, &lapsed, Fate::Fail);
        assert_eq!(rig.store.revive(&rig.task, rig.now(), 9), Ok(1));
        assert_eq!(
            (rig.timing("a").2, rig.find("a").unwrap().entry.series),
            (SECOND * 50, Some(series("rule", "second")))
        );
    });
}

#[test]
fn only_the_rules_move_a_series() {
    on_each_store(1, |rig| {
        rig.set_series("a", rig.now() + SECOND);
        let before = rig.find("a");
        assert_eq!(rig.store.reschedule(&rig.task, &id("a"), SECOND), Ok(Touched::Repeating));
        assert_eq!(rig.store.hasten(&rig.task, &id("a")), Ok(Touched::Repeating));
        assert_eq!(rig.store.add(&rig.task, &new_entry("a", SECOND)), Ok(false));
        assert_eq!((rig.find("a"), rig.store.tasks()), (before, Ok(vec![rig.task.clone()])));
    });
}

#[test]
fn no_series_outlives_its_entry() {
    let endings: [fn(&Rig); 6] = [
        |_| {},
        |rig| assert!(rig.store.cancel(&rig.task, &id("a")).unwrap()),
        |rig| assert_eq!(rig.store.clear_some(&rig.task).unwrap().0, 1),
        |rig| rig.store.forget(&rig.task).unwrap(),
        |rig| rig.end(&rig.take(1), &[("a", Fate::Remove)]),
        |rig| {
            let claim = rig.take(1);
            rig.set("a", SECOND);
            advance(rig, &claim, wait(SECOND, 0));
        },
    ];
    on_each_store(1, |rig| {
        for ending in endings {
            rig.fill(&[]);
            rig.set_series("a", SECOND);
            ending(rig);
            rig.set("a", SECOND);
            rig.set_series("other", rig.now() + LEASE);
            assert_eq!(rig.find("a").unwrap().series(), None);
            assert_eq!(rig.store.clear_some(&rig.task).unwrap().0, 2);
        }
    });
}
