//! Reading entries a page at a time.

use std::collections::BTreeSet;

use super::rig::on_each_store;
use super::steps::*;
use crate::store::EntryState::{Failed, Running, Waiting};
use crate::store::time::SECOND;
use crate::store::*;

#[test]
fn the_waiting_come_once_by_their_time_whatever_the_size_of_a_page() {
    on_each_store(3, |rig| {
        let given = || (0..rig.below(4)).map(|_| b"\0aB \xff"[rig.below(5) as usize]).collect::<Vec<_>>();
        let all: BTreeSet<_> = (0..120).map(|_| Id::new(given()).unwrap()).collect();
        let new = |id: &Id| NewEntry { id: id.clone(), time: Micros(rig.below(3) - 1), payload: vec![1] };
        rig.store.put(&rig.task, &all.iter().map(new).collect::<Vec<_>>()).unwrap();
        let whole = rig.list(Waiting, 1000);
        assert!(whole.is_sorted_by_key(|stored| stored.entry.time) && whole.len() == all.len());
        assert_eq!(whole.iter().map(|stored| stored.entry.id.clone()).collect::<BTreeSet<_>>(), all);
        for limit in [1, 7, all.len()] {
            assert_eq!(rig.list(Waiting, limit), whole);
        }
        assert_eq!(rig.store.entry(&rig.task, &whole[9].entry.id), Ok(Some(whole[9].clone())));
    });
}

#[test]
fn each_state_has_its_own_list_and_the_failed_come_by_when_they_failed() {
    on_each_store(1, |rig| {
        rig.fill(&["z", "y", "x", "h1", "h2", "gone", "h3", "w"]);
        for error in ["1", "2", "3"] {
            rig.fail_next(Fate::Fail, error);
            rig.advance(SECOND);
        }
        let _claims = [rig.take(3), rig.take(1)];
        rig.store.cancel(&rig.task, &id("gone")).unwrap();
        assert_eq!(
            (rig.listed_ids(Failed), rig.listed_ids(Waiting)),
            (["z", "y", "x"].map(String::from).into(), vec!["w".into()])
        );
        let errors: Vec<_> = rig.list(Failed, 2).into_iter().filter_map(|stored| stored.last_error).collect();
        assert_eq!(errors, ["1", "2", "3"]);
        for limit in [1, 2, 9] {
            let mut running = ids(rig.list(Running, limit).iter().map(|stored| &stored.entry));
            running.sort();
            assert_eq!(running, ["h1", "h2", "h3"]);
        }
    });
}

#[test]
fn a_cursor_outlasts_its_entry() {
    on_each_store(1, |rig| {
        ["a", "b", "c", "d"].iter().for_each(|given| rig.set(given, SECOND));
        let before = rig.list(Waiting, 9);
        before[..2].iter().for_each(|stored| assert_eq!(rig.store.cancel(&rig.task, &stored.entry.id), Ok(true)));
        let page = rig.store.entries(&rig.task, Waiting, Some(&before[1].cursor), 9).unwrap();
        assert_eq!((&page.entries[..], page.is_last), (&before[2..], true));
    });
}

#[test]
fn what_is_no_cursor_of_that_state_is_refused() {
    on_each_store(1, |rig| {
        rig.set("a", SECOND);
        let cursor = rig.find("a").unwrap().cursor;
        for (state, cursor) in [(Failed, &cursor[..]), (Running, &cursor), (Waiting, b""), (Waiting, b"\xffnonsense")] {
            assert_eq!(rig.store.entries(&rig.task, state, Some(cursor), 9).err(), Some(Error::Cursor));
        }
    });
}

#[test]
fn a_page_of_large_entries_is_short() {
    on_each_store(1, |rig| {
        for index in 0..12 {
            let entry = NewEntry { payload: vec![7; 1 << 20], ..new_entry(&index.to_string(), SECOND) };
            rig.store.put(&rig.task, &[entry]).unwrap();
        }
        let page = rig.store.entries(&rig.task, Waiting, None, 100).unwrap();
        assert!((1..=8).contains(&page.entries.len()) && !page.is_last);
        assert_eq!(rig.list(Waiting, 100).len(), 12);
    });
}

#[test]
fn the_cron_entry_is_never_listed() {
    on_each_store(1, |rig| {
        rig.set("left", SECOND * 2);
        rig.set("over", SECOND * 3);
        rig.define_as(cron_definition(SECOND));
        assert_eq!(ids(rig.list(Waiting, 1).iter().map(|stored| &stored.entry)), ["left", "over"]);
        assert_eq!(ids(&rig.claim("lease", 1, true).claim.unwrap().entries), ["cron"]);
        assert!(rig.list(Running, 1).is_empty());
    });
}
