//! The start and the end of what a task prints, in bounded memory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{Command, Stdio};

use crate::os::file;

/// So much is kept of the start, and as much of the end.
const KEPT: usize = 32 << 10;

/// The most that a process can make a pipe hold.
const LARGEST_PIPE: u64 = 1 << 20;

pub(super) struct Capture {
    /// Until every process of the run has closed its end.
    pipe: Option<File>,
    excerpt: Excerpt,
}

#[derive(Default)]
struct Excerpt {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: usize,
}

impl Capture {
    /// Also gives the end that the task writes to.
    pub fn new() -> io::Result<(Self, File)> {
        let (reader, writer) = file::pipe()?;
        Ok((Self { pipe: Some(reader), excerpt: Excerpt::default() }, writer))
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads all that had been written, but does not keep up with a writer for ever.
    pub fn read(&mut self) {
        let is_at_end =
            |pipe: &mut File| io::copy(&mut pipe.take(LARGEST_PIPE), &mut self.excerpt).is_ok_and(|n| n < LARGEST_PIPE);
        self.pipe.take_if(is_at_end);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.read();
        // A process that the task has left behind would die of SIGPIPE if nobody went on reading.
        if let Some(pipe) = self.pipe.filter(|pipe| file::make_blocking(pipe).is_ok()) {
            let _ = Command::new("/bin/cat").stdin(pipe).stdout(Stdio::null()).spawn();
        }
        let Excerpt { mut start, end, left_out } = self.excerpt;
        if left_out > 0 {
            start.extend(format!("\n[... {left_out} bytes left out ...]\n").bytes());
        }
        start.extend(end);
        start
    }
}

impl io::Write for Excerpt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT - self.start.len()));
        self.start.extend(start);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(KEPT);
        self.end.drain(..excess);
        self.left_out += excess;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
