//! An entry that is completed in the application's transaction ends exactly once.

use std::cell::Cell;
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::hosts;
use super::limits::limited;
use super::rig::on_each_store;
use super::shop::{Shop, at_each_isolation};
use super::steps::*;
use crate::store::time::{MILLISECOND, SECOND};
use crate::store::*;

#[test]
fn only_an_entry_that_is_held_and_unchanged_is_completed() {
    on_each_store(1, |rig| {
        if !rig.store.can_complete() {
            return;
        }
        let all = ["done", "set later", "cancelled later", "set", "cancelled", "open", "waiting"];
        rig.fill(&all);
        let claim = rig.take(6);
        let complete = |given| rig.store.complete(&rig.task, claim.token, &id(given)).unwrap();
        assert_eq!(rig.store.complete(&rig.task, claim.token + 1, &id("done")), Ok(false));
        assert_eq!(["done", "set later", "cancelled later"].map(complete), [true; 3]);
        ["set later", "set"].iter().for_each(|given| rig.set(given, SECOND));
        ["cancelled later", "cancelled"].iter().for_each(|given| _ = rig.store.cancel(&rig.task, &id(given)).unwrap());
        assert_eq!(["done", "set later", "set", "cancelled", "waiting", "missing"].map(complete), [false; 6]);

        use Seal::*;
        let seals = vec![Completed, Completed, Completed, Changed, Changed, Open, Lost];
        (0..2).for_each(|_| assert_eq!(rig.store.seal(&rig.task, claim.token, &all.map(id)), Ok(seals.clone())));
        assert!(!complete("open"));

        rig.end(&claim, &Vec::from_iter(all[..6].iter().map(|&given| (given, wait(SECOND * 2, 1)))));
        let again = rig.take(9);
        assert_eq!(ids(&again.entries[2..]), ["open", "waiting"]);
        assert!(!complete("open"));
        assert!(again.entries.iter().all(|entry| rig.store.complete(&rig.task, again.token, &entry.id) == Ok(true)));
    });
}

#[test]
fn a_trigger_does_not_undo_the_run_of_a_cron_task() {
    on_each_store(1, |rig| {
        rig.define_as(cron_definition(SECOND));
        let claim = rig.claim("lease", 1, true).claim.unwrap();
        rig.define_as(cron_definition(SECOND * 2));
        assert_eq!(rig.store.complete(&rig.task, claim.token, &Id::cron()), Ok(rig.store.can_complete()));
        rig.let_lapse();
        let completed = rig.claim("other", 1, true).claim.unwrap().completed;
        assert_eq!(completed, Vec::from_iter(rig.store.can_complete().then(Id::cron)));
    });
}

#[test]
fn a_completion_counts_only_once_it_is_committed() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.fill(&["kept", "undone"]);
        let (claim, both) = (rig.take(2), [id("kept"), id("undone")]);
        shop.commit(|kept| {
            shop.roll_back(|undone| {
                assert_eq!(kept.complete(task, claim.token, &both[0]), Ok(true));
                assert_eq!(undone.complete(task, claim.token, &both[1]), Ok(true));
                assert_eq!(rig.store.seal(task, claim.token, &both), Ok(vec![Seal::Locked; 2]));
            });
        });
        shop.roll_back(|store| {
            // What has been committed is known, whoever has the entry locked now.
            store.put(task, &[new_entry("kept", SECOND)]).unwrap();
            assert_eq!(rig.store.seal(task, claim.token, &both), Ok(vec![Seal::Completed, Seal::Open]));
            assert_ne!(store.complete(task, claim.token, &both[1]), Ok(true));
        });
    });
}

#[test]
fn a_lapsed_lease_is_given_out_in_parts_while_an_entry_is_in_doubt() {
    at_each_isolation(|shop| {
        let (rig, task) = (&shop.rig, &shop.rig.task);
        rig.fill(&["done", "open", "in doubt", "next"]);
        let token = rig.take(3).token;
        shop.commit(|store| assert_eq!(store.complete(task, token, &id("done")), Ok(true)));
        let end = |claim: &Claim, fates| {
            rig.settle(&Settlement { step: u32::MAX, totals: [1, 0, 0, 0], ..settlement(claim, fates) })
        };
        shop.commit(|store| {
            assert_eq!(store.complete(task, token, &id("in doubt")), Ok(true));
            rig.let_lapse();
            let first = rig.take(9);
            assert_eq!(
                (ids(&first.entries), &first.completed[..]),
                (vec!["done".into(), "open".into()], &[id("done")][..])
            );
            assert_eq!(rig.store.complete(task, token, &id("open")), Ok(false));
            assert!(!end(&first, &[("done", Fate::Remove)]));
            assert_eq!([(); 2].map(|()| end(&first, &[("done", Fate::Remove), ("open", Fate::Fail)])), [true, false]);
            let look = limited(rig, 9, Some(1), None);
            assert_eq!(look.next_lapse, Some(rig.now() + MILLISECOND * 100));
            rig.end(&look.claim.unwrap(), &[("next", Fate::Remove)]);
        });
        let second = rig.take(9);
        assert_eq!(
            (second.origin, second.entries.len(), &second.completed[..]),
            (Origin::Lapsed, 1, &[id("in doubt")][..])
        );
        assert!(end(&second, &[("in doubt", Fate::Remove)]));
        assert_eq!((rig.state().totals[0], rig.outlook().next_lapse, rig.summary().failed), (2, None, 1));
    });
}

#[test]
fn a_completion_that_races_a_seal_is_either_seen_or_refused() {
    for (host, isolation) in
        hosts::servers().flat_map(|host| [(host.clone(), "READ COMMITTED"), (host, "REPEATABLE READ")])
    {
        let shop = Shop::new(host.clone(), isolation);
        let rig = &shop.rig;
        rig.fill(&[]);
        for round in 0..40 {
            rig.set("a", SECOND);
            let (claim, has_begun) = (rig.take(1), AtomicBool::new(false));
            let complete = || {
                let (shop, is_done) = (Shop::new(host.clone(), isolation), Cell::new(false));
                shop.within("COMMIT", |store| {
                    has_begun.store(true, Relaxed);
                    is_done.set(store.complete(&shop.rig.task, claim.token, &id("a")) == Ok(true));
                });
                is_done.get()
            };
            let (is_done, seal) = thread::scope(|scope| {
                let application = scope.spawn(complete);
                while !has_begun.load(Relaxed) && !application.is_finished() {
                    thread::sleep(std::time::Duration::from_micros(100));
                }
                thread::sleep(std::time::Duration::from_micros(round * 100));
                let seal = || rig.store.seal(&rig.task, claim.token, slice::from_ref(&id("a"))).unwrap()[0];
                let seal = std::iter::repeat_with(seal).find(|&seal| seal != Seal::Locked);
                (application.join().unwrap(), seal)
            });
            assert_eq!(seal, Some(if is_done { Seal::Completed } else { Seal::Open }));
            rig.end(&claim, &[("a", Fate::Remove)]);
        }
    }
}
