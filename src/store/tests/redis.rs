//! What only the store in Redis has to bear: a full server, few rights, damage, and the first release.

use std::rc::Rc;

use super::hosts::RedisHost;
use super::limits::limited;
use super::rig::{LEASE, Rig};
use super::steps::*;
use crate::redis::ToRedisArgs;
use crate::store::EntryState::{Failed, Waiting};
use crate::store::time::SECOND;
use crate::store::*;

fn key(end: &str) -> String {
    format!("mexti:scheduler:{{1:a%20%7Btask%7D}}:{end}")
}

fn on_redis(test: impl Fn(&Rig, &RedisHost)) {
    let host = Rc::new(RedisHost::start());
    test(&Rig::new(host.clone(), 1), &host);
}

impl RedisHost {
    fn send(&self, command: &str, arguments: impl ToRedisArgs) {
        self.0.run(command, arguments)
    }

    fn key_ends(&self) -> String {
        let mut keys: Vec<String> = self.0.run("KEYS", key("*"));
        keys.sort();
        keys.join(" ").replace(&key(""), "")
    }
}

#[test]
fn a_full_server_takes_no_entry_but_serves_a_new_worker_with_or_without_time() {
    for right in ["+time", "-time"] {
        on_redis(|rig, host| {
            let (store, task) = (&rig.store, &rig.task);
            ["a", "b"].iter().for_each(|given| rig.set(given, SECOND));
            host.send("DEL", "mexti:scheduler:test");
            host.send("ACL", ("SETUSER", "scheduler", right));
            host.send("CONFIG", ("SET", "maxmemory", 1));
            let timing = Some(Timing { time: SECOND, due: SECOND, failures: 0 });
            let refusals = [
                store.put(task, &[new_entry("c", SECOND)]),
                store.put(&name("new"), &[new_entry("c", SECOND)]),
                store.add(task, &new_entry("c", SECOND)).map(drop),
                store.push(task, &id("c"), SECOND, b""),
                store
                    .swap(task, &id("c"), None, &Rewrite { series: series("a", "b"), payload: None, timing })
                    .map(drop),
            ];
            for refusal in refusals {
                assert!(matches!(&refusal, Err(Error::Outage { cause, .. }) if cause.contains("OOM")), "{refusal:?}");
            }
            let new = cron_definition(SECOND);
            let change = TaskChange { task: name("cron"), expected: None, expects_entry_held: false, new };
            assert_eq!(store.write_tasks(&[change]), [Ok(true)]);
            store.record(&name("reboot"), &rig.run_record("a", Status::Completed)).unwrap();
            rig.define_as(Definition::default());
            assert_eq!(rig.check_in_for("worker", LEASE, "note").workers.len(), 1);
            assert!((store.now(task).unwrap().0 - time::micros(crate::os::clock::Clock::Wall.now()).0).abs() < LEASE.0);
            let claim = limited(rig, 2, Some(1), Some(Pace { interval: SECOND, slack: LEASE })).claim.unwrap();
            assert!(
                rig.tend(&claim, Some(LEASE), Some(b"note")).is_held && limited(rig, 1, Some(1), None).claim.is_none()
            );
            assert_eq!((store.mark_killed(task, &claim.lease, &id("a")), rig.live_leases().len()), (Ok(true), 1));
            assert!(rig.tend(&claim, Some(-SECOND), None).is_held);
            let (records, errors) = (vec![rig.run_record("a", Status::Failed)], vec![(id("a"), "no".into())]);
            let fates = [("a", Fate::Fail), ("b", wait(SECOND, 1))];
            assert!(rig.settle(&Settlement { records, errors, ..settlement(&rig.take(1), &fates) }));
            store.set_paused(task, true).unwrap();
            assert_eq!((rig.summary().failed, rig.outlook().next_entry, rig.list(Failed, 9).len()), (1, None, 1));
            assert_eq!((store.clear_some(task), store.forget(task)), (Ok((2, false)), Ok(())));
            assert!(store.tasks().unwrap().contains(&name("cron")) && host.key_ends().is_empty());
        });
    }
}

#[test]
fn only_a_swap_moves_a_task_to_format_2_and_not_beside_an_older_worker() {
    on_redis(|rig, host| {
        let version = || host.0.run::<u8>("HGET", (key("task"), "version"));
        rig.fill(&["a", "b"]);
        rig.fail_next(Fate::Fail, "no");
        rig.check_in_for("new", LEASE * 2, "note");
        host.send("ZADD", (key("workers"), rig.now() + LEASE, "old"));
        assert!(rig.state().workers.contains(&Vec::new()));
        let timing = Some(Timing { time: SECOND, due: SECOND, failures: 0 });
        let swapped =
            rig.store.swap(&rig.task, &id("c"), None, &Rewrite { series: series("a", "b"), payload: None, timing });
        assert!(matches!(swapped, Err(Error::Refused { cause, .. }) if cause.contains("older mexti")));
        assert_eq!((version(), rig.find("c")), (1, None));
        rig.let_lapse();
        rig.set_series("c", SECOND);
        assert_eq!(version(), 2);
        host.send("HSET", (key("task"), "version", 3));
        assert!(
            matches!(rig.store.forget(&rig.task), Err(Error::Refused { cause, .. }) if cause.contains("version 3"))
        );
        assert_eq!(rig.store.tasks(), Ok(vec![rig.task.clone()]));
    });
}

#[test]
fn work_that_is_done_leaves_no_key_behind_and_a_plain_entry_has_only_two() {
    on_redis(|rig, host| {
        rig.fill(&["a"]);
        assert_eq!((host.key_ends(), host.0.run("HSTRLEN", (key("entries"), ":a"))), ("entries queue task".into(), 22));
        rig.set_series("b", rig.now());
        (0..2).for_each(|_| rig.fail_next(wait(rig.now() + Micros(1), 1), "no"));
        rig.advance(Micros(1));
        let claim = rig.take(2);
        rig.tend(&claim, None, Some(b"note"));
        rig.store.mark_killed(&rig.task, &claim.lease, &id("a")).unwrap();
        rig.check_in_for("lost", SECOND, "note");
        rig.end(&claim, &[("a", Fate::Remove), ("b", Fate::Remove)]);
        rig.advance(SECOND);
        rig.check_in_for("leaving", Micros::ZERO, "note");
        assert_eq!(host.key_ends(), "task");
        assert_eq!(host.0.run::<Vec<String>>("HKEYS", key("task")), ["version", "defined", "token"]);
    });
}

#[test]
fn what_the_first_release_leaves_behind_does_no_harm() {
    on_redis(|rig, host| {
        rig.fill(&["a"]);
        rig.fail_next(wait(SECOND, 1), "of an earlier entry");
        let head = [&2e6_f64.to_be_bytes()[..], &2e6_f64.to_be_bytes(), &[0, 0, 0, 1, 0]].concat();
        host.send("HSET", (key("entries"), ":a", head));
        assert_eq!((rig.timing("a").3, rig.find("a").unwrap().last_error), (1, None));
        host.send("HSET", (key("notes"), "note:settled", "output"));
        host.send("HSET", (key("task"), "worker:swept", "note"));
        assert_eq!(rig.check_in_for("worker", LEASE, "mine").workers, [b"mine"]);
        assert!(!host.key_ends().contains("notes"));
    });
}

#[test]
fn a_damaged_key_harms_only_its_task() {
    on_redis(|rig, host| {
        let tasks = [name("before"), rig.task.clone(), name("behind")];
        tasks.iter().for_each(|task| rig.store.put(task, &[new_entry("a", SECOND)]).unwrap());
        host.send("SET", (key("queue"), "theirs"));
        let (store, cause) = (rig.store.server_of(&rig.task), "its keys hold other data".into());
        let expected = vec![None, Some(Error::Refused { store, cause }), None];
        assert_eq!(Vec::from_iter(rig.store.peek(&tasks).into_iter().map(Result::err)), expected);
        assert_eq!(Vec::from_iter(rig.store.read_tasks(&tasks).into_iter().map(Result::err)), expected);
        assert_eq!(Vec::from_iter(rig.store.summaries(&tasks).into_iter().map(Result::err)), expected);
        rig.store.forget(&rig.task).unwrap();
        rig.fill(&["a"]);
    });
}

#[test]
fn a_damaged_entry_is_listed_and_can_be_cancelled() {
    on_redis(|rig, host| {
        rig.fill(&["short"]);
        rig.set_series("rule", rig.now());
        host.send("HSET", (key("entries"), ":short", "x"));
        host.send("HSET", (key("series"), ":rule", b"\xc1\xff"));
        let [short, rule] = &rig.list(Waiting, 9)[..] else { panic!("both are listed") };
        assert_eq!((&short.entry.payload, rule.series()), (&vec![], Some(&series("", ""))));
        assert_eq!(["short", "rule"].map(|given| rig.store.cancel(&rig.task, &id(given))), [Ok(true), Ok(true)]);
        assert_eq!(host.key_ends(), "task");
    });
}

/// The server counts the commands, which says more than a time would on a busy machine.
#[test]
fn a_page_deep_among_equal_times_and_a_clearing_take_few_commands() {
    on_redis(|rig, host| {
        let commands = || {
            let stats: String = host.0.run("INFO", "stats");
            stats.lines().find_map(|line| line.strip_prefix("total_commands_processed:")?.parse::<u32>().ok()).unwrap()
        };
        for chunk in 0..40 {
            let entries = (0..500).map(|index| new_entry(&format!("{:05}", chunk * 500 + index), SECOND));
            rig.store.put(&rig.task, &Vec::from_iter(entries)).unwrap();
        }
        let (cursor, before) = (rig.find("19000").unwrap().cursor, commands());
        let page = rig.store.entries(&rig.task, Waiting, Some(&cursor), 2).unwrap();
        assert_eq!(ids(page.entries.iter().map(|stored| &stored.entry)), ["19001", "19002"]);
        assert_eq!(rig.store.clear_some(&rig.task), Ok((20_000, false)));
        assert!(commands() - before < 40);
    });
}
