//! What wakes the workers.

use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, ppoll};

use super::limits::limited;
use super::rig::{Rig, on_each_shared_store};
use super::steps::*;
use crate::store::time::SECOND;
use crate::store::*;

fn rings_within(bell: &dyn Bell, task: &Name, wait: Duration) -> bool {
    let end = Instant::now() + wait;
    let left = || Some(end.saturating_duration_since(Instant::now()).into());
    while ppoll(&mut [PollFd::new(bell.descriptor(), PollFlags::POLLIN)], left(), None) == Ok(1) {
        match bell.take() {
            Rung::For(tasks) if !tasks.contains(task) => {}
            _ => return true,
        }
    }
    false
}

#[test]
fn whatever_makes_work_due_sooner_rings_the_bell() {
    on_each_shared_store(|rig: &Rig| {
        rig.fill(&["failed", "held", "retried", "limited"]);
        rig.fail_next(Fate::Fail, "no");
        let (held, retried, last) = (rig.take(1), rig.take(1), rig.take(1));
        let listener = rig.host.open(&rig.namespace);
        let bell = listener.listen().unwrap().unwrap();
        sleep(Duration::from_millis(500));
        let rings = |what: &str, change: &dyn Fn()| {
            while rings_within(&*bell, &rig.task, Duration::from_millis(30)) {}
            change();
            assert!(rings_within(&*bell, &rig.task, Duration::from_secs(20)), "{what}");
        };
        let (store, task, soon) = (&rig.store, &rig.task, |seconds| rig.now() + SECOND * seconds);
        rings("put", &|| rig.set("a", soon(9)));
        rings("add", &|| assert_eq!(store.add(task, &new_entry("b", soon(8))), Ok(true)));
        rings("push", &|| store.push(task, &id("c"), SECOND * 7, b"").unwrap());
        rings("reschedule", &|| _ = store.reschedule(task, &id("a"), soon(6)).unwrap());
        rings("swap", &|| rig.set_series("d", soon(5)));
        rings("retry", &|| rig.end(&retried, &[("retried", wait(soon(4), 1))]));
        rig.set("held", soon(3));
        rings("set while held", &|| rig.end(&held, &[("held", Fate::Remove)]));
        rings("hasten", &|| _ = store.hasten(task, &id("a")).unwrap());
        assert!(limited(rig, 1, Some(1), None).claim.is_none());
        rings("end of a lease", &|| rig.end(&last, &[("limited", Fate::Remove)]));
        store.cancel(task, &id("a")).unwrap();
        rings("revive", &|| assert_eq!(store.revive(task, rig.now(), 9), Ok(1)));
        store.set_paused(task, true).unwrap();
        rings("resume", &|| store.set_paused(task, false).unwrap());
        rings("cron entry", &|| rig.define_as(cron_definition(SECOND)));
        rings("forget", &|| store.forget(task).unwrap());
    });
}
