//! Marks on the bytes of a file, which other processes can see without disturbing anything. They are
//! shared locks, which go when the file is closed.

use std::fs::File;
use std::io;
use std::ops::Range;

use nix::fcntl::{FcntlArg, fcntl};
use nix::libc;

pub fn mark(file: &File, byte: i64) -> io::Result<()> {
    Ok(fcntl(file, FcntlArg::F_OFD_SETLK(&lock(libc::F_RDLCK, byte..byte + 1))).map(drop)?)
}

/// A forked child that shares the open file loses the mark too.
pub fn unmark(file: &File, byte: i64) {
    let _ = fcntl(file, FcntlArg::F_OFD_SETLK(&lock(libc::F_UNLCK, byte..byte + 1)));
}

/// Whether any of the bytes has a mark that was set through another opening of the file.
pub fn is_any_marked(file: &File, bytes: Range<i64>) -> bool {
    let (is_empty, mut lock) = (bytes.is_empty(), lock(libc::F_WRLCK, bytes));
    !is_empty && fcntl(file, FcntlArg::F_OFD_GETLK(&mut lock)).is_ok() && i32::from(lock.l_type) == libc::F_RDLCK
}

pub fn lacks_descriptors(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE))
}

fn lock(kind: i32, bytes: Range<i64>) -> libc::flock {
    let (l_start, l_len) = (bytes.start, bytes.end - bytes.start);
    libc::flock { l_type: kind as i16, l_whence: libc::SEEK_SET as i16, l_start, l_len, l_pid: 0 }
}
