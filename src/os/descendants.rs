//! All processes below this one, in whatever group or session.
//!
//! A *keeper* among them, which holds the lock of a nested run, is spared. It sees its own task die,
//! gives its lock back and ends; killed, it would leave a lease behind.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::fs::{self, File};
use std::io;

use nix::sys::prctl;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::descriptor::Placeholders;
use super::process::{Forked, Process};
use super::title;

/// What `ps` shows.
const KEEPER_NAME: &CStr = c"mexti-keeper";

/// Finding descendants takes a free descriptor. This holds one back, until it is dropped just before.
pub struct SpareDescriptor {
    _null: File,
}

impl SpareDescriptor {
    pub fn new() -> io::Result<Self> {
        let _standard_streams = Placeholders::new()?;
        Ok(Self { _null: File::open("/dev/null")? })
    }
}

/// From now on, a descendant whose parent dies becomes our child, and so stays a descendant.
pub fn adopt_orphans() {
    let _ = prctl::set_child_subreaper(true);
}

/// Its command line also shows what it keeps.
pub fn name_this_keeper(keeper: &Forked, task: &str) {
    let _ = prctl::set_name(KEEPER_NAME);
    title::set(keeper, format!("{} {task}", KEEPER_NAME.to_string_lossy()).trim_end());
}

/// Sends SIGTERM to each but `spared`, and wakes those that are stopped.
pub fn terminate(spared: Option<Process>) {
    for pid in freeze(spared.map(|process| process.0)) {
        let _ = (kill(pid, Signal::SIGTERM), kill(pid, Signal::SIGCONT));
    }
}

pub fn kill_all() {
    freeze(None).into_iter().for_each(|pid| _ = kill(pid, Signal::SIGKILL));
}

/// Stops them first, so that none slips away by a fork, or acts on the death of another.
fn freeze(spared: Option<Pid>) -> BTreeSet<Pid> {
    // A process that we may not stop can go on forking for ever.
    const MAX_PASSES: usize = 20;
    let mut frozen = BTreeSet::new();
    for _ in (0..MAX_PASSES).take_while(|_| can_be_listed()) {
        let known = frozen.len();
        let mut unvisited = children_of("self");
        while let Some(pid) = unvisited.pop() {
            if is_keeper(pid) {
                let _ = kill(pid, Signal::SIGCONT);
            } else if Some(pid) != spared && frozen.insert(pid) {
                let _ = kill(pid, Signal::SIGSTOP);
            }
            unvisited.extend(children_of(&pid.to_string()));
        }
        if frozen.len() == known {
            break;
        }
    }
    frozen
}

fn is_keeper(pid: Pid) -> bool {
    fs::read(format!("/proc/{pid}/comm")).is_ok_and(|name| name.trim_ascii_end() == KEEPER_NAME.to_bytes())
}

/// The kernel lists them for each thread. It has only one file open at a time.
fn children_of(process: &str) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let files: Vec<_> = threads.map(|thread| thread.path().join("children")).collect();
    let lists: Vec<String> = files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
    lists.iter().flat_map(|list| list.split(' ')).filter_map(|pid| pid.parse().ok()).map(Pid::from_raw).collect()
}

/// It takes this namespace's /proc: that of another has other numbers for the same processes.
pub fn can_be_listed() -> bool {
    fs::read_link("/proc/self").is_ok_and(|link| link.as_os_str() == Pid::this().to_string().as_str())
        && fs::exists("/proc/thread-self/children").unwrap_or(false)
}
