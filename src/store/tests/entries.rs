//! Setting, changing and cancelling entries.

use super::rig::{on_each_shared_store, on_each_store};
use super::steps::*;
use crate::store::EntryState::{Failed, Running, Waiting};
use crate::store::time::SECOND;
use crate::store::*;

#[test]
fn an_entry_comes_back_as_it_was_set() {
    on_each_store(1, |rig| {
        let odd = [&b""[..], b"cron", b"a", b"A", b"a ", b"\0\xff'%_\\", &[0xfe; LONGEST_NAME]];
        let times = [0, -1, 1, -8_000_000_000_000_001, 8_000_000_000_000_001, 1_800_000_000_000_000, 7].map(Micros);
        let new =
            |(given, time): (&&[u8], Micros)| NewEntry { id: Id::new(given).unwrap(), time, payload: given.repeat(9) };
        let entries: Vec<_> = odd.iter().zip(times).map(new).collect();
        rig.store.put(&rig.task, &entries).unwrap();
        for NewEntry { id, time, payload } in entries {
            let stored = rig.store.entry(&rig.task, &id).unwrap().unwrap();
            assert_eq!(rig.store.time_of(&rig.task, &id), Ok(Some(time)));
            assert_eq!(stored.entry, Entry { id, time, due: time, payload, ..Entry::default() });
            assert_eq!((stored.state, stored.last_error), (Waiting, None));
        }
        assert_eq!((rig.store.tasks(), rig.store.now(&rig.task)), (Ok(vec![rig.task.clone()]), Ok(rig.now())));
    });
}

#[test]
fn what_finds_no_entry_adds_no_task() {
    on_each_store(1, |rig| {
        let (store, task, missing) = (&rig.store, &rig.task, &id("missing"));
        assert_eq!((store.entry(task, missing), store.time_of(task, missing)), (Ok(None), Ok(None)));
        assert_eq!(store.reschedule(task, missing, SECOND), Ok(Touched::Missing));
        assert_eq!(store.hasten(task, missing), Ok(Touched::Missing));
        assert_eq!((store.cancel(task, missing), store.clear_some(task)), (Ok(false), Ok((0, false))));
        assert_eq!((store.revive(task, rig.now(), 10), store.history(task, 10)), (Ok(0), Ok(vec![])));
        assert_eq!((store.set_paused(task, false), store.forget(task)), (Ok(()), Ok(())));
        assert!(rig.list(Waiting, 10).is_empty() && rig.live_leases().is_empty() && !rig.look(1).is_defined);
        assert_eq!((store.tasks(), store.summaries(std::slice::from_ref(task))), (Ok(vec![]), vec![Ok(None)]));
    });
}

#[test]
fn the_last_of_one_id_in_a_call_stands() {
    on_each_store(1, |rig| {
        rig.store.put(&rig.task, &[new_entry("a", SECOND), new_entry("a", SECOND * 2)]).unwrap();
        assert_eq!((rig.timing("a").1, rig.summary().waiting), (SECOND * 2, 1));
    });
}

#[test]
fn tasks_and_namespaces_keep_apart() {
    on_each_shared_store(|rig| {
        let pairs = [("a", "b:c"), ("a:b", "c"), ("a", "B:c"), ("a}", "{b"), ("a", "b%3Ac")];
        let stores = pairs.map(|(namespace, task)| (rig.host.open(&name(namespace)), name(task)));
        for ((store, task), time) in stores.iter().zip(1..) {
            store.put(task, &[new_entry("same", Micros(time))]).unwrap();
        }
        stores[0].0.forget(&stores[0].1).unwrap();
        let times = stores.each_ref().map(|(store, task)| store.time_of(task, &id("same")).unwrap().map(|time| time.0));
        assert_eq!(times, [None, Some(2), Some(3), Some(4), Some(5)]);
        assert_eq!(stores[1].0.tasks(), Ok(vec![name("c")]));
    });
}

#[test]
fn add_leaves_only_a_waiting_entry_alone() {
    on_each_store(1, |rig| {
        let add = |given, time| rig.store.add(&rig.task, &new_entry(given, time)).unwrap();
        assert_eq!((add("a", SECOND), add("a", SECOND * 2), rig.timing("a").1), (true, false, SECOND));
        rig.define_as(Definition::default());
        rig.fail_next(Fate::Fail, "no");
        assert_eq!((add("a", SECOND * 3), rig.timing("a")), (true, (Waiting, SECOND * 3, SECOND * 3, 0)));
        let claim = rig.take(1);
        assert_eq!((add("a", SECOND * 4), add("a", SECOND * 5)), (true, false));
        assert_eq!((rig.store.cancel(&rig.task, &id("a")), add("a", SECOND * 6)), (Ok(true), true));
        assert!(rig.look(1).claim.is_none());
        rig.end(&claim, &[("a", Fate::Remove)]);
        assert_eq!(rig.timing("a"), (Waiting, SECOND * 6, SECOND * 6, 0));
    });
}

#[test]
fn what_is_pushed_goes_by_the_stores_clock_and_is_claimed_in_order() {
    on_each_store(1, |rig| {
        let pushed = ["0009", "000a", "0010", "00a0"];
        pushed.iter().for_each(|given| rig.store.push(&rig.task, &id(given), SECOND, b"payload").unwrap());
        rig.define_as(Definition::default());
        assert_eq!(rig.look(9).next_entry, Some(rig.now() + SECOND));
        rig.advance(SECOND);
        let (first, rest) = (rig.take(1), rig.take(9));
        assert_eq!(ids(first.entries.iter().chain(&rest.entries)), pushed);
        assert_eq!((first.entries[0].due, &first.entries[0].payload[..]), (rig.now(), &b"payload"[..]));
    });
}

#[test]
fn reschedule_keeps_only_the_payload() {
    on_each_store(1, |rig| {
        rig.fill(&["failed", "retried", "held"]);
        rig.fail_next(Fate::Fail, "no");
        rig.fail_next(Fate::Wait { time: rig.now() + SECOND, failures: 2, alone: true }, "no");
        let claim = rig.take(1);
        for given in ["failed", "retried", "held"] {
            assert_eq!(rig.store.reschedule(&rig.task, &id(given), SECOND), Ok(Touched::Changed));
        }
        rig.end(&claim, &[("held", Fate::Remove)]);
        for given in ["failed", "retried", "held"] {
            let StoredEntry { entry, state, last_error, .. } = rig.find(given).unwrap();
            assert_eq!(
                entry,
                Entry { id: id(given), time: SECOND, due: SECOND, payload: given.into(), ..Entry::default() }
            );
            assert_eq!((state, last_error), (Waiting, None));
        }
    });
}

#[test]
fn hasten_keeps_the_due_time() {
    on_each_store(1, |rig| {
        let (now, hasten) = (rig.now(), |given| rig.store.hasten(&rig.task, &id(given)).unwrap());
        rig.fill(&["failed", "retried", "held", "overdue"]);
        rig.fail_next(Fate::Fail, "no");
        rig.fail_next(wait(now + SECOND, 2), "not yet");
        rig.take(1);
        assert_eq!(["failed", "retried", "overdue"].map(hasten), [Touched::Changed; 3]);
        assert_eq!((hasten("held"), rig.timing("held").0), (Touched::Missing, Running));
        assert_eq!(rig.timing("failed"), (Waiting, now, now - Micros(4), 0));
        assert_eq!(rig.timing("retried"), (Waiting, now, now - Micros(3), 2));
        assert_eq!(rig.timing("overdue"), (Waiting, now - Micros(1), now - Micros(1), 0));
        assert_eq!(
            ["failed", "retried"].map(|given| rig.find(given).unwrap().last_error),
            [None, Some("not yet".into())]
        );
    });
}

#[test]
fn revive_takes_those_that_had_failed_by_a_time() {
    on_each_store(1, |rig| {
        let start = rig.now();
        rig.fill(&["a", "b", "c"]);
        for _ in 0..3 {
            rig.advance(SECOND);
            rig.fail_next(Fate::Fail, "no");
        }
        assert_eq!((rig.store.time_of(&rig.task, &id("a")), rig.summary().failed), (Ok(None), 3));
        assert_eq!([1, 5, 5].map(|limit| rig.store.revive(&rig.task, start + SECOND * 2, limit).unwrap()), [1, 1, 0]);
        assert_eq!((rig.timing("a"), rig.timing("c").0), ((Waiting, rig.now(), start - Micros(3), 0), Failed));
        assert_eq!(rig.find("a").unwrap().last_error, None);
    });
}

#[test]
fn an_error_goes_with_its_fate_and_stays_until_the_next() {
    on_each_store(1, |rig| {
        let error = || rig.find("a").unwrap().last_error;
        rig.fill(&["a"]);
        rig.fail_next(wait(rig.now(), 1), "first \u{e9}");
        let claim = rig.take(1);
        assert_eq!(error(), Some("first \u{e9}".into()));
        rig.end(&claim, &[("a", wait(rig.now(), 1))]);
        assert_eq!(error(), Some("first \u{e9}".into()));
        rig.fail_next(Fate::Fail, "last");
        assert_eq!((error(), rig.find("a").unwrap().failures()), (Some("last".into()), 2));
        rig.set("a", SECOND);
        let claim = rig.take(1);
        rig.set("a", SECOND);
        rig.settle(&Settlement { errors: vec![(id("a"), "void".into())], ..settlement(&claim, &[("a", Fate::Fail)]) });
        assert_eq!((error(), rig.timing("a").0), (None, Waiting));
        rig.end(&rig.take(1), &[("a", Fate::Fail)]);
        assert_eq!(error(), None);
    });
}

#[test]
fn clearing_cancels_each_state_and_keeps_the_pause_and_the_history() {
    on_each_store(1, |rig| {
        rig.fill(&["failed", "held", "cancelled"]);
        rig.fail_next(Fate::Fail, "no");
        let claim = rig.take(2);
        rig.store.cancel(&rig.task, &id("cancelled")).unwrap();
        for chunk in 0..6 {
            let many: Vec<_> = (0..500).map(|index| new_entry(&format!("{chunk} {index}"), SECOND)).collect();
            rig.store.put(&rig.task, &many).unwrap();
        }
        rig.store.set_paused(&rig.task, true).unwrap();
        rig.store.record(&rig.task, &rig.run_record("a", Status::Failed)).unwrap();
        let (mut total, mut has_more) = (0, true);
        while has_more {
            let (count, more) = rig.store.clear_some(&rig.task).unwrap();
            (total, has_more) = (total + count, more);
        }
        rig.end(&claim, &[("held", wait(SECOND, 1)), ("cancelled", Fate::Fail)]);
        let Summary { waiting, running, failed, paused, .. } = rig.summary();
        assert_eq!((total, waiting, running, failed, paused), (3002, 0, 0, 0, true));
        assert_eq!(rig.store.history(&rig.task, 9).unwrap().len(), 1);
    });
}

#[test]
fn a_cron_task_takes_no_entry() {
    on_each_store(1, |rig| {
        let (store, task, entry) = (&rig.store, &rig.task, new_entry("a", SECOND));
        rig.define_as(cron_definition(SECOND));
        let timing = Some(Timing { time: SECOND, due: SECOND, failures: 0 });
        let errors = [
            store.add(task, &entry).err(),
            store.push(task, &entry.id, SECOND, b"").err(),
            store.reschedule(task, &entry.id, SECOND).err(),
            store.hasten(task, &entry.id).err(),
            store.swap(task, &entry.id, None, &Rewrite { series: series("a", "b"), payload: None, timing }).err(),
            store.cancel(task, &entry.id).err(),
            store.clear_some(task).err(),
            store.put(task, &[entry]).err(),
        ];
        assert_eq!(errors, [(); 8].map(|()| Some(Error::IsCron(task.clone()))));
        assert_eq!((rig.find("a"), rig.state().definition), (None, Some(cron_definition(SECOND))));
    });
}
