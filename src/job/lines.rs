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
    pub dropped: u64,
}

#[derive(Default)]
pub(super) struct LineQueue {
    waiting: Lines,
    size: usize,
    /// The line that has not ended yet.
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

    /// Counting is far quicker than cutting, so a flood does not slow the run.
    fn skip(&mut self, bytes: &[u8]) {
        let last = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        if last.len() < bytes.len() {
            self.waiting.dropped += bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.partial.clear();
        }
        let room = LONGEST_LINE - self.partial.len();
        self.waiting.dropped += u64::from(last.len() > room);
        self.partial.extend(&last[..last.len().min(room)]);
    }

    /// The output is over, so a last line needs no line end.
    pub fn finish(&mut self) {
        if !self.partial.is_empty() {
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
            self.waiting.dropped += 1;
            return;
        }
        self.size += line.len() + size_of_val(&line);
        self.waiting.lines.push(line);
    }
}
