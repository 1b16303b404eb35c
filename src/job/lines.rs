//! A run's output as lines, in bounded memory. What nobody takes in time is dropped and counted.

use std::mem;

use borsh::{BorshDeserialize, BorshSerialize};

/// A longer line comes in pieces.
const LONGEST_LINE: usize = 16 << 10;

/// How much may wait, in the keeper and again in the script.
const ROOM: usize = 1 << 20;

/// Without their line ends.
#[derive(Default, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Lines {
    pub lines: Vec<Vec<u8>>,
    /// How many bytes were dropped after them.
    pub dropped: u64,
}

#[derive(Default)]
pub(super) struct LineQueue {
    waiting: Lines,
    size: usize,
    /// The line that has not ended yet. While there is no room, it is the end of all that came since.
    partial: Vec<u8>,
}

impl LineQueue {
    pub fn write(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && self.size < ROOM {
            let room = LONGEST_LINE - self.partial.len();
            let end = bytes.iter().take(room + 1).position(|&byte| byte == b'\n');
            let (line, rest) = bytes.split_at(end.unwrap_or(room.min(bytes.len())));
            self.partial.extend(line);
            if !rest.is_empty() {
                self.end_line();
            }
            bytes = &rest[usize::from(end.is_some())..];
        }
        self.skip(bytes);
    }

    /// It only copies, and does not look for line ends, so that a flood does not slow the run.
    fn skip(&mut self, bytes: &[u8]) {
        self.partial.extend_from_slice(bytes);
        self.drop_partial(self.partial.len().saturating_sub(LONGEST_LINE));
    }

    fn drop_partial(&mut self, length: usize) {
        self.partial.drain(..length);
        self.waiting.dropped += length as u64;
    }

    /// The output is over, so a last line needs no line end.
    pub fn finish(&mut self) {
        if self.size >= ROOM {
            self.drop_partial(self.partial.len());
        } else if !self.partial.is_empty() {
            self.end_line();
        }
    }

    pub fn append(&mut self, more: Lines) {
        self.waiting.dropped += more.dropped;
        more.lines.into_iter().for_each(|line| self.push(line));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting == Lines::default()
    }

    pub fn take(&mut self) -> Lines {
        self.drop_partial(self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        self.size = 0;
        mem::take(&mut self.waiting)
    }

    fn end_line(&mut self) {
        let mut line = mem::take(&mut self.partial);
        line.pop_if(|last| *last == b'\r');
        self.push(line);
    }

    fn push(&mut self, line: Vec<u8>) {
        if self.size >= ROOM {
            self.waiting.dropped += line.len() as u64 + 1;
            return;
        }
        self.size += line.len() + size_of_val(&line);
        self.waiting.lines.push(line);
    }
}
