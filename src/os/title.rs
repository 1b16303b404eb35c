//! The command line that `ps` shows for a process.

use std::{fs, ptr};

use nix::libc;

use super::process::Forked;

/// Writes over the arguments that the process was started with, as `cli_set_process_title()` does.
/// The title is cut to the room that they and the first environment took.
pub fn set(_: &Forked, title: &str) {
    let Some([start, arguments_end, environment_start, environment_end]) = areas() else { return };
    // SAFETY: this only reads the environment.
    let path = unsafe { libc::getenv(c"PATH".as_ptr()) }.addr();
    // PHP's CLI moves the environment away at its start, to make this room.
    let has_moved = path != 0 && !(environment_start..environment_end).contains(&path);
    let end = if has_moved && environment_start == arguments_end { environment_end } else { arguments_end };
    let mut bytes = title.as_bytes()[..title.len().min(end - start - 1)].to_vec();
    bytes.resize((bytes.len() + 1).max(arguments_end - start), 0);
    // SAFETY: the kernel says that the range is this process's, on its stack. A forked child has one
    // thread, and no reference into it: PHP has copied the arguments, and std reads them on demand.
    unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), ptr::with_exposed_provenance_mut(start), bytes.len()) };
}

/// Where the arguments and the environment start and end: fields 48 to 51.
fn areas() -> Option<[usize; 4]> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let from_third = stat.rsplit_once(") ")?.1.split_whitespace();
    let addresses: Vec<usize> = from_third.skip(48 - 3).take(4).filter_map(|field| field.parse().ok()).collect();
    // SAFETY: the call takes an integer.
    let program_name = unsafe { libc::getauxval(libc::AT_EXECFN) } as usize;
    // The kernel puts that name just after them. Under an emulator such as valgrind, they are the emulator's.
    <[usize; 4]>::try_from(addresses)
        .ok()
        .filter(|it| 0 < it[0] && it[0] < it[1] && it.is_sorted() && it[3] == program_name)
}
