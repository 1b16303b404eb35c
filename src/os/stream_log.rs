//! Writes log lines to a stream whose reader may have stalled.

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use chrono::DateTime;
use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::clock::Clock;
use super::console;
use super::log_queue::LogQueue;

/// A line for which there is room is waited for, so that it stays in order with what the script prints.
/// Another process may take that room first.
const PATIENCE: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_micros(20);

thread_local! {
    static LOG: RefCell<Option<Log>> = const { RefCell::new(None) };
}

#[derive(Clone, PartialEq)]
pub enum Stream {
    StandardError,
    /// Such as /dev/stderr. Its lines begin with the time, as in PHP's log files.
    Named(PathBuf),
}

struct Log {
    stream: Stream,
    queue: LogQueue,
    written: Arc<AtomicU64>,
}

/// Leaves std's lock alone, which a fork would copy while the writer is stuck.
struct Unlocked(io::Stderr);

impl io::Write for Unlocked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(nix::unistd::write(&self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl AsFd for Unlocked {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

pub fn write(stream: Stream, message: &str) {
    LOG.with_borrow_mut(|log| {
        log.take_if(|log| log.stream != stream);
        log.get_or_insert_with(|| Log::new(stream)).write(message);
    });
}

impl Log {
    fn new(stream: Stream) -> Self {
        let written = Arc::new(AtomicU64::new(0));
        let (to_write, to_notice, count) = (stream.clone(), stream.clone(), written.clone());
        let write = move |lines: &[u8]| {
            let _ = to_write.open().map_or_else(
                || console::write_all(Unlocked(io::stderr()), lines),
                |file| console::write_all(&file, lines),
            );
            count.fetch_add(1, SeqCst);
        };
        let notice = move |lines| to_notice.line(&format!("mexti: {lines} lines were dropped, as nobody read the log"));
        Self { stream, queue: LogQueue::new(write, notice), written }
    }

    fn write(&self, message: &str) {
        let (has_room, before, began) = (self.stream.has_room(), self.written.load(SeqCst), Instant::now());
        self.queue.push(self.stream.line(message));
        while has_room && self.written.load(SeqCst) == before && began.elapsed() < PATIENCE {
            thread::sleep(PAUSE);
        }
    }
}

impl Stream {
    fn line(&self, message: &str) -> Vec<u8> {
        let time = DateTime::from_timestamp_nanos(Clock::Wall.now().0).format("%d-%b-%Y %H:%M:%S");
        if *self == Self::StandardError { format!("{message}\n") } else { format!("[{time} UTC] {message}\n") }.into()
    }

    /// `None` stands for standard error, which PHP too takes in place of one that can't be opened.
    fn open(&self) -> Option<File> {
        let Self::Named(path) = self else { return None };
        File::options().append(true).custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY).open(path).ok()
    }

    fn has_room(&self) -> bool {
        let (file, standard_error) = (self.open(), io::stderr());
        let stream = file.as_ref().map_or(standard_error.as_fd(), File::as_fd);
        poll(&mut [PollFd::new(stream, PollFlags::POLLOUT)], PollTimeout::ZERO) == Ok(1)
    }
}
