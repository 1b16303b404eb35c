//! The start and the end of what a task prints, in bounded memory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{Command, Stdio};

use super::lines::{LineQueue, Lines};
use crate::os::file;

/// So much is kept of the start, and as much of the end.
pub(super) const KEPT: usize = 32 << 10;

/// The most that a process can make a pipe hold.
const LARGEST_PIPE: u64 = 1 << 20;

pub(super) struct Capture {
    /// Until every process of the run has closed its end.
    pipe: Option<File>,
    printed: Printed,
}

#[derive(Default)]
struct Printed {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: usize,
    has_changed: bool,
    lines: Option<LineQueue>,
}

impl Capture {
    /// Also gives the end that the task writes to.
    pub fn new(wants_lines: bool) -> io::Result<(Self, File)> {
        let (reader, writer) = file::pipe()?;
        let printed = Printed { lines: wants_lines.then(LineQueue::default), ..Printed::default() };
        Ok((Self { pipe: Some(reader), printed }, writer))
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads all that had been written, but does not keep up with a writer for ever.
    pub fn read(&mut self) {
        let is_at_end =
            |pipe: &mut File| io::copy(&mut pipe.take(LARGEST_PIPE), &mut self.printed).is_ok_and(|n| n < LARGEST_PIPE);
        self.pipe.take_if(is_at_end);
    }

    pub fn has_output(&self) -> bool {
        !self.printed.start.is_empty()
    }

    /// Whether anything has been read since this was last asked.
    pub fn take_change(&mut self) -> bool {
        mem::take(&mut self.printed.has_changed)
    }

    /// The last [`KEPT`] bytes.
    pub fn tail(&self) -> Vec<u8> {
        let Printed { start, end, .. } = &self.printed;
        let mut tail = start[(start.len() + end.len()).saturating_sub(KEPT)..].to_vec();
        tail.extend(end);
        tail
    }

    pub fn has_lines(&self) -> bool {
        self.printed.lines.as_ref().is_some_and(|lines| !lines.is_empty())
    }

    pub fn take_lines(&mut self) -> Option<Lines> {
        self.printed.lines.as_mut().filter(|lines| !lines.is_empty()).map(LineQueue::take)
    }

    /// Ends the output of a run, whose last lines can then be taken.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.read();
        self.printed.lines.iter_mut().for_each(LineQueue::finish);
        let fresh = Printed { lines: self.printed.lines.take(), ..Printed::default() };
        let Printed { mut start, end, left_out, .. } = mem::replace(&mut self.printed, fresh);
        if left_out > 0 {
            start.extend(format!("\n[... {left_out} bytes left out ...]\n").bytes());
        }
        start.extend(end);
        start
    }

    /// A process that the task has left behind would die of SIGPIPE if nobody went on reading.
    pub fn discard_rest(self) {
        if let Some(pipe) = self.pipe.filter(|pipe| file::make_blocking(pipe).is_ok()) {
            let _ = Command::new("/bin/cat").stdin(pipe).stdout(Stdio::null()).spawn();
        }
    }
}

impl io::Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT - self.start.len()));
        self.start.extend(start);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(KEPT);
        self.end.drain(..excess);
        self.left_out += excess;
        self.has_changed = true;
        self.lines.iter_mut().for_each(|lines| lines.write(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
