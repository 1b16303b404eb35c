//! A process group whose processes are not our children, so that only `/proc` can tell of their end.

use std::{fs, thread};

use super::clock::Clock;
use super::{MILLISECOND, Nanos};

/// For a group that has been killed. Afterwards its processes hold no file or lock, unless the time ran out.
pub fn wait_until_gone(group: u32, at_most: Nanos) {
    let (group, end) = (group.to_string(), Clock::Steady.now() + at_most);
    while is_alive(&group) && Clock::Steady.now() < end {
        thread::sleep(MILLISECOND.duration());
    }
}

fn is_alive(group: &str) -> bool {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes
        .filter_map(|process| fs::read(process.path().join("stat")).ok())
        .any(|stat| is_living_member(&stat, group))
}

/// A zombie may never be reaped, and holds nothing once its other threads have ended.
fn is_living_member(stat: &[u8], group: &str) -> bool {
    // Of the fields that follow the name.
    const STATE: usize = 0;
    const GROUP: usize = 2;
    const THREADS: usize = 17;
    let stat = String::from_utf8_lossy(stat);
    let fields: Vec<&str> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
    fields.len() > THREADS && fields[GROUP] == group && (fields[STATE], fields[THREADS]) != ("Z", "1")
}
