//! Whether the limits on descriptors and processes are near.
//!
//! What is running already needs some of each: a worker to reconnect, and a shell to start its command.

use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use nix::errno::Errno;
use nix::libc;
use nix::unistd::getuid;

/// Under a high limit, no more than so many are kept free.
const SPARE_DESCRIPTORS: u64 = 64;
const SPARE_PROCESSES: u64 = 256;

thread_local! {
    static LIMITED_GROUPS: Vec<PathBuf> = limited_groups();
}

/// Whether the error comes from a lack of processes, descriptors or memory, which may pass.
pub fn is_lack(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EMFILE | libc::ENFILE | libc::ENOMEM | libc::ENOBUFS))
}

/// Fails if less than an eighth of the descriptors or a quarter of the processes is left. A new
/// descriptor gets the lowest free number, so `newest` tells how many are in use at least.
pub fn require(newest: BorrowedFd) -> io::Result<()> {
    let descriptors = soft_limit(libc::RLIMIT_NOFILE as _);
    if newest.as_raw_fd() as u64 >= descriptors - SPARE_DESCRIPTORS.min(descriptors / 8) {
        return Err(Errno::EMFILE.into());
    }
    if is_user_near_limit() || LIMITED_GROUPS.with(|groups| groups.iter().any(|group| is_group_near_limit(group))) {
        return Err(Errno::EAGAIN.into());
    }
    Ok(())
}

fn is_near(processes: u64, limit: u64) -> bool {
    processes >= limit - SPARE_PROCESSES.min(limit / 4)
}

fn soft_limit(resource: u32) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call fills in an `rlimit`, or leaves it.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_cur
}

/// The limit counts threads, and does not hold for root.
fn is_user_near_limit() -> bool {
    let (user, limit) = (getuid(), soft_limit(libc::RLIMIT_NPROC as _));
    !user.is_root() && is_near(threads_of_machine(), limit) && is_near(threads_of(user.as_raw()), limit)
}

fn threads_of_machine() -> u64 {
    // SAFETY: a zeroed `sysinfo` is valid, and the call fills it in.
    unsafe {
        let mut info: libc::sysinfo = mem::zeroed();
        libc::sysinfo(&mut info);
        info.procs.into()
    }
}

/// A process's `task` directory has two links, and one for each thread.
fn threads_of(user: u32) -> u64 {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter(|entry| entry.file_name().as_encoded_bytes().iter().all(u8::is_ascii_digit));
    let tasks = processes.filter_map(|entry| entry.path().join("task").metadata().ok());
    tasks.filter(|task| task.uid() == user).map(|task| task.nlink().saturating_sub(2)).sum()
}

/// Our control group and those above it, where they have a limit such as systemd's `TasksMax`.
fn limited_groups() -> Vec<PathBuf> {
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own = memberships.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let groups = Path::new(own).ancestors().map(|group| Path::new("/sys/fs/cgroup").join(group));
    groups.filter(|group| number_in(group, "pids.max").is_some()).collect()
}

fn is_group_near_limit(group: &Path) -> bool {
    number_in(group, "pids.current").zip(number_in(group, "pids.max")).is_some_and(|(used, limit)| is_near(used, limit))
}

fn number_in(group: &Path, file: &str) -> Option<u64> {
    fs::read_to_string(group.join(file)).ok()?.trim_end().parse().ok()
}
