//! Claiming, tending and settling.

use super::rig::{LEASE, on_each_store};
use super::steps::*;
use crate::store::EntryState::{Failed, Running, Waiting};
use crate::store::time::SECOND;
use crate::store::*;

#[test]
fn a_claim_takes_the_earliest_that_are_due() {
    on_each_store(1, |rig| {
        let now = rig.now();
        rig.fill(&["c", "b", "a"]);
        rig.set("now", now);
        rig.set("later", now + Micros(1));
        assert!(rig.look(0).claim.is_none());
        let Look { claim, is_defined, next_entry, next_lapse, .. } = rig.look(2);
        assert_eq!((is_defined, next_entry, next_lapse), (true, Some(now - Micros(1)), Some(now + LEASE)));
        let (first, second) = (claim.unwrap(), rig.take(9));
        assert_eq!([ids(&first.entries), ids(&second.entries)], [["c", "b"], ["a", "now"]]);
        assert_eq!((first.origin, first.since, &first.host[..], first.is_batch), (Origin::New, now, "host", true));
        assert!(first.token > 0 && second.token > first.token && first.entries[1].payload == b"b");
        assert!(rig.look(9).claim.is_none() && first.cron.is_none() && first.note.is_empty());
    });
}

#[test]
fn nothing_is_claimed_from_a_task_of_the_other_kind() {
    on_each_store(1, |rig| {
        rig.fill(&["a"]);
        let look = rig.claim("lease", 1, true);
        assert!(look.is_defined && look.claim.is_none() && look.next_entry.is_none());
        rig.define_as(cron_definition(SECOND));
        assert!(rig.look(1).claim.is_none());
    });
}

#[test]
fn an_entry_that_is_large_or_marked_is_claimed_alone() {
    on_each_store(1, |rig| {
        rig.fill(&["marked"]);
        rig.fail_next(Fate::Wait { time: Micros(5), failures: 1, alone: true }, "no");
        for (given, time, size) in [("a", 1, 0), ("full", 2, LARGEST_IN_BATCH), ("large", 3, LARGEST_IN_BATCH + 1)] {
            rig.store.put(&rig.task, &[NewEntry { payload: vec![1; size], ..new_entry(given, Micros(time)) }]).unwrap();
        }
        rig.set("b", Micros(4));
        rig.set("c", Micros(6));
        let claims = [(); 5].map(|()| rig.take(9));
        assert_eq!(
            claims.each_ref().map(|claim| ids(&claim.entries).join(" ")),
            ["a full", "large", "b", "marked", "c"]
        );
        assert_eq!(claims.each_ref().map(|claim| claim.is_batch), [true, false, false, false, false]);
    });
}

#[test]
fn a_request_that_arrives_twice_gets_the_same_lease() {
    on_each_store(1, |rig| {
        rig.fill(&["a", "b", "c", "d"]);
        let [first, again] = [(); 2].map(|()| rig.claim("one", 1, false).claim.unwrap());
        assert_eq!((again.origin, again.token, again.entries), (Origin::Repeated, first.token, first.entries));
        let [_, again] = [(); 2].map(|()| rig.claim("batch", 2, false).claim.unwrap());
        assert_eq!((again.origin, ids(&again.entries).join(" ")), (Origin::Repeated, "b c".into()));
        assert!(again.entries.iter().all(|entry| entry.payload.is_empty()) && rig.timing("d").0 == Waiting);
    });
}

#[test]
fn each_fate_is_carried_out_once_and_the_last_ends_the_lease() {
    on_each_store(4, |rig| {
        rig.fill(&["removed", "failed", "retried", "last"]);
        let (claim, retry) = (rig.take(9), Fate::Wait { time: SECOND, failures: 2, alone: true });
        let first = settlement(&claim, &[("removed", Fate::Remove), ("failed", Fate::Fail), ("retried", retry)]);
        assert!(rig.settle(&Settlement { totals: [1, 0, 2, 0], payloads: vec![(id("retried"), vec![])], ..first }));
        assert!(rig.settle(&settlement(&claim, &[("last", Fate::Remove)])));
        assert_eq!((rig.find("removed"), rig.timing("failed").0, rig.timing("last").0), (None, Failed, Running));
        let due = rig.now() - Micros(2);
        let retried = Entry { id: id("retried"), time: SECOND, due, failures: 2, alone: true, ..Entry::default() };
        assert_eq!((rig.find("retried").unwrap().entry, rig.summary().totals), (retried, [1, 0, 2, 0]));
        assert_eq!(ids(&rig.live_leases()[0].entries), ["last"]);
        assert!(rig.settle(&Settlement { step: 2, ..settlement(&claim, &[("last", Fate::Remove)]) }));
        assert!(!rig.tend(&claim, Some(LEASE), None).is_held && rig.outlook().next_lapse.is_none());
        assert!(!rig.settle(&Settlement { step: 3, ..settlement(&claim, &[("retried", Fate::Remove)]) }));
        assert_eq!(rig.timing("retried").0, Waiting);
    });
}

#[test]
fn what_is_set_or_cancelled_during_its_run_outlasts_any_fate() {
    on_each_store(1, |rig| {
        for fate in [Fate::Remove, Fate::Fail, wait(SECOND, 3)] {
            rig.fill(&["set", "cancelled"]);
            let (claim, later) = (rig.take(9), rig.now() + LEASE);
            rig.set("set", SECOND);
            assert!(rig.look(9).claim.is_none());
            rig.set("set", later);
            assert_eq!([(); 2].map(|()| rig.store.cancel(&rig.task, &id("cancelled")).unwrap()), [true, false]);
            let payloads = vec![(id("set"), "void".into())];
            assert!(rig.settle(&Settlement { payloads, ..settlement(&claim, &[("set", fate), ("cancelled", fate)]) }));
            assert_eq!((rig.timing("set"), rig.find("cancelled")), ((Waiting, later, later, 0), None));
            assert_eq!(rig.find("set").unwrap().entry.payload, b"set");
        }
    });
}

#[test]
fn a_lease_that_has_run_out_can_be_renewed_until_it_is_given_out() {
    on_each_store(1, |rig| {
        rig.fill(&["a", "b", "c"]);
        let claim = rig.take(2);
        rig.let_lapse();
        assert!(rig.live_leases().is_empty() && rig.tend(&claim, Some(SECOND), None).is_held);
        rig.advance(SECOND - Micros(1));
        assert!(rig.tend(&claim, None, Some(b"note")).is_held && rig.look(0).claim.is_none());
        rig.advance(Micros(1));
        let [lapsed, again] = [0, 9].map(|limit| rig.take(limit));
        assert_eq!(
            (lapsed.origin, &lapsed.lease, lapsed.token, lapsed.since),
            (Origin::Lapsed, &claim.lease, claim.token, claim.since)
        );
        assert_eq!(
            (ids(&lapsed.entries).join(" "), &again.lease, &again.note[..]),
            ("a b".into(), &claim.lease, &b"note"[..])
        );
        assert_eq!(rig.tend(&claim, Some(LEASE), None), Tended::default());
        assert!(!rig.settle(&settlement(&claim, &[("a", Fate::Remove)])) && rig.find("a").is_some());
        rig.end(&lapsed, &[("a", Fate::Remove), ("b", Fate::Remove)]);
        assert!(!rig.settle(&settlement(&again, &[("a", Fate::Fail), ("b", Fate::Fail)])));
        assert_eq!((ids(&rig.take(9).entries), rig.summary().failed), (vec!["c".into()], 0));
    });
}

#[test]
fn a_single_entry_lapses_with_the_attempt_that_it_was_claimed_for() {
    on_each_store(1, |rig| {
        rig.fill(&["a"]);
        rig.fail_next(wait(SECOND, 2), "no");
        let due = rig.take(1).entries[0].due;
        rig.set("a", SECOND * 5);
        rig.let_lapse();
        let Claim { entries, is_batch, .. } = rig.take(1);
        assert_eq!(
            (entries[0].due, entries[0].failures, &entries[0].payload[..], is_batch),
            (due, 2, &b"a"[..], false)
        );
    });
}

#[test]
fn notes_and_kills_go_with_their_lease() {
    on_each_store(1, |rig| {
        let kill = |claim: &Claim, given| rig.store.mark_killed(&rig.task, &claim.lease, &id(given)).unwrap();
        rig.fill(&["b", "a", "c"]);
        let (claim, other, note) = (rig.take(2), rig.take(1), vec![0xff; 40 << 10]);
        assert_eq!(rig.tend(&claim, None, Some(&note)), Tended { is_held: true, killed: vec![] });
        assert_eq!([kill(&claim, "a"), kill(&claim, "a"), kill(&claim, "c")], [true, true, false]);
        assert_eq!([&claim, &other].map(|claim| rig.tend(claim, None, None).killed), [vec![id("a")], vec![]]);
        assert_eq!(rig.tend(&claim, Some(LEASE), None).killed, [id("a")]);
        rig.end(&other, &[("c", Fate::Remove)]);
        let [live] = &rig.live_leases()[..] else { panic!("one lease is alive") };
        assert_eq!(
            (live.token, live.since, &live.host, &live.lease),
            (claim.token, claim.since, &claim.host, &claim.lease)
        );
        assert_eq!((ids(&live.entries).join(" "), &live.note, &live.killed), ("b a".into(), &note, &vec![id("a")]));
        assert!(live.entries.iter().all(|entry| entry.payload.is_empty()) && !kill(&other, "c"));
        rig.let_lapse();
        assert!(!kill(&claim, "b"));
        let lapsed = rig.take(1);
        assert_eq!((&lapsed.note, &lapsed.killed), (&note, &vec![id("a")]));
        rig.end(&lapsed, &[("a", wait(SECOND, 1)), ("b", Fate::Remove)]);
        let next = rig.take(1);
        assert!(next.note.is_empty() && next.killed.is_empty() && rig.tend(&next, None, None).killed.is_empty());
    });
}

#[test]
fn leases_of_several_tasks_are_tended_in_one_call() {
    on_each_store(1, |rig| {
        rig.fill(&["a", "b"]);
        let (short, long) = (rig.take(1), rig.take(1));
        let tending =
            |task: &Name, lease: &str, length| Tending { task: task.clone(), lease: lease.into(), length, note: None };
        let all = [
            tending(&rig.task, &short.lease, Some(SECOND)),
            tending(&name("other"), "unknown", Some(LEASE)),
            tending(&rig.task, &long.lease, Some(LEASE * 2)),
        ];
        let store = rig.store.with_patience(std::time::Duration::from_secs(20));
        assert_eq!(
            Vec::from_iter(store.tend(&all).into_iter().map(|tended| tended.unwrap().is_held)),
            [true, false, true]
        );
        assert_eq!(rig.outlook().next_lapse, Some(rig.now() + SECOND));
        rig.let_lapse();
        assert_eq!(Vec::from_iter(rig.live_leases().into_iter().map(|claim| claim.lease)), [long.lease]);
        assert_eq!(store.server_of(&rig.task), rig.store.server_of(&name("other")));
    });
}
