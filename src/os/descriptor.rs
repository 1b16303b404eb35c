//! Keeps our descriptors off the numbers of the standard streams.
//!
//! A daemon may close those streams. The next file to be opened then becomes its standard output,
//! and `echo` would write into a lock file or a connection.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, RawFd};

use nix::libc;

pub const STANDARD: [RawFd; 3] = [0, 1, 2];

/// Holds each closed standard stream open on /dev/null until it is dropped. Whatever is opened
/// meanwhile gets a higher number, and the script can still reopen its streams afterwards.
#[must_use]
pub struct Placeholders(Vec<File>);

impl Placeholders {
    pub fn new() -> io::Result<Self> {
        let mut files = Vec::new();
        while any_closed() {
            files.push(File::options().read(true).write(true).open("/dev/null")?);
        }
        Ok(Self(files))
    }

    /// Leaves them in place for good, also for the programs that this process runs.
    pub fn keep(self) {
        for file in self.0.into_iter().filter(|file| STANDARD.contains(&file.as_raw_fd())) {
            // SAFETY: the descriptor is open, and the command takes an integer.
            unsafe { libc::fcntl(file.into_raw_fd(), libc::F_SETFD, 0) };
        }
    }
}

fn any_closed() -> bool {
    let mut streams = STANDARD.map(|fd| libc::pollfd { fd, events: 0, revents: 0 });
    // SAFETY: the array has that many entries, and a closed descriptor is only reported.
    unsafe { libc::poll(streams.as_mut_ptr(), streams.len() as libc::nfds_t, 0) };
    streams.iter().any(|stream| stream.revents & libc::POLLNVAL != 0)
}
