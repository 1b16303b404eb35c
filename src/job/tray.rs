//! A batch of runs for a reused child, in memory that the worker, the keeper and the child share.
//!
//! One word, the *cursor*, says how many runs have begun, and whether the last of them is under way.
//! Each side changes it only by compare-and-swap. So a run either begins or is handed back, and either
//! ends well or is stopped, with no message between the processes.
//!
//! The worker loads a batch while the child is idle. The keeper begins its first run, and the child
//! the others. Times are on the boot clock.

use std::io;

use crate::os::Nanos;
use crate::os::shared_memory::{SharedMemory, WORD};

pub const LONGEST_BATCH: usize = 100;

/// Room for the inputs of a batch, in words. One that does not fit is left out, with those after it.
const ROOM: usize = (8 << 20) / WORD;

const CURSOR: usize = 0;
const HAS_OUTPUT: usize = 1;
const SLOTS: usize = 2;
const INPUTS: usize = SLOTS + LONGEST_BATCH * SLOT;

/// The words of each run's slot.
#[derive(Clone, Copy)]
enum Field {
    Offset,
    Length,
    StartedAt,
    EndedAt,
    Marks,
}

const SLOT: usize = Field::Marks as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cursor {
    pub batch: u32,
    pub begun: u8,
    /// No more than so many begin.
    pub limit: u8,
    pub is_running: bool,
    /// The keeper is ending the child. Nothing begins or ends well any more.
    pub is_stopped: bool,
}

/// What the child says of a run that it has come through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    pub has_printed: bool,
    pub called_complete: bool,
    pub was_refused: bool,
}

/// A process that the worker forks later finds it blank.
pub struct Tray(SharedMemory);

impl Cursor {
    /// The index of the run that is under way.
    pub fn running(self) -> Option<usize> {
        self.is_running.then(|| self.ended())
    }

    pub fn ended(self) -> usize {
        self.begun.saturating_sub(self.is_running.into()).into()
    }

    fn pack(self) -> u64 {
        let [a, b, c, d] = self.batch.to_ne_bytes();
        u64::from_ne_bytes([a, b, c, d, self.begun, self.limit, self.is_running.into(), self.is_stopped.into()])
    }

    fn unpack(word: u64) -> Self {
        let [a, b, c, d, begun, limit, running, stopped] = word.to_ne_bytes();
        Self {
            batch: u32::from_ne_bytes([a, b, c, d]),
            begun,
            limit,
            is_running: running != 0,
            is_stopped: stopped != 0,
        }
    }
}

impl Tray {
    pub(super) fn new() -> io::Result<Self> {
        SharedMemory::new(INPUTS + ROOM).map(Self)
    }

    /// For the worker, once it has forked the keeper.
    pub(super) fn withhold(&self) {
        self.0.withhold();
    }

    pub(super) fn cursor(&self) -> Cursor {
        Cursor::unpack(self.0.get(CURSOR))
    }

    pub(super) fn load(&self, batch: u32, inputs: impl Iterator<Item = Vec<u8>>) {
        let (mut offset, mut limit) = (INPUTS, 0);
        for input in inputs.take(LONGEST_BATCH) {
            let Some(end) = self.0.write(offset, &input) else { break };
            self.0.set(slot(limit, Field::Offset), offset as u64);
            self.0.set(slot(limit, Field::Length), input.len() as u64);
            (offset, limit) = (end, limit + 1);
        }
        self.0.set(CURSOR, Cursor { batch, limit: limit as u8, ..Cursor::default() }.pack());
    }

    pub(super) fn input(&self, run: usize) -> Vec<u8> {
        self.0.read(self.0.get(slot(run, Field::Offset)) as usize, self.0.get(slot(run, Field::Length)) as usize)
    }

    /// Begins the next run, if there is one, and gives its index.
    pub(super) fn begin(&self, now: Nanos) -> Option<usize> {
        let before = self.change(|cursor| {
            (!cursor.is_running && !cursor.is_stopped && cursor.begun < cursor.limit).then(|| {
                self.set_time(cursor.begun.into(), Field::StartedAt, now);
                self.set_time(cursor.begun.into(), Field::EndedAt, Nanos::ZERO);
                Cursor { begun: cursor.begun + 1, is_running: true, ..cursor }
            })
        });
        before.map(|cursor| cursor.begun.into())
    }

    /// False if the keeper has stopped the run first.
    pub(super) fn end(&self, run: usize, now: Nanos, marks: Marks) -> bool {
        let bytes = [marks.has_printed, marks.called_complete, marks.was_refused, false].map(u8::from);
        self.0.set(slot(run, Field::Marks), u32::from_le_bytes(bytes).into());
        self.note_end(run, now);
        self.change(|cursor| (!cursor.is_stopped).then_some(Cursor { is_running: false, ..cursor })).is_some()
    }

    pub(super) fn note_end(&self, run: usize, now: Nanos) {
        self.set_time(run, Field::EndedAt, now);
    }

    /// No more of that batch begins, but its first run. Gives how many have or will.
    pub(super) fn close(&self, batch: u32) -> Option<usize> {
        let close = |cursor: Cursor| Cursor { limit: cursor.limit.min(cursor.begun.max(1)), ..cursor };
        self.change(|cursor| (cursor.batch == batch).then(|| close(cursor))).map(|before| close(before).limit.into())
    }

    /// Says whether it has. The cursor has not moved since `is_meant` saw it.
    pub(super) fn stop_if(&self, is_meant: impl Fn(Cursor) -> bool) -> bool {
        self.change(|cursor| is_meant(cursor).then_some(Cursor { is_stopped: true, ..cursor })).is_some()
    }

    pub(super) fn started_at(&self, run: usize) -> Nanos {
        Nanos(self.0.get(slot(run, Field::StartedAt)).cast_signed())
    }

    /// `None` if nobody has seen its end.
    pub(super) fn ended_at(&self, run: usize) -> Option<Nanos> {
        Some(Nanos(self.0.get(slot(run, Field::EndedAt)).cast_signed())).filter(|&time| time != Nanos::ZERO)
    }

    pub(super) fn marks(&self, run: usize) -> Marks {
        let [has_printed, called_complete, was_refused, ..] =
            self.0.get(slot(run, Field::Marks)).to_le_bytes().map(|it| it != 0);
        Marks { has_printed, called_complete, was_refused }
    }

    /// Whether the keeper may have output of the run that is under way. It says so before it reads.
    pub(super) fn has_output(&self) -> bool {
        self.0.get(HAS_OUTPUT) != 0
    }

    pub(super) fn set_has_output(&self, has_output: bool) {
        self.0.set(HAS_OUTPUT, has_output.into());
    }

    /// Gives the cursor as it was, unless `step` has declined.
    fn change(&self, step: impl Fn(Cursor) -> Option<Cursor>) -> Option<Cursor> {
        while self.0.is_mapped() {
            let before = self.0.get(CURSOR);
            if self.0.swap_if(CURSOR, before, step(Cursor::unpack(before))?.pack()) {
                return Some(Cursor::unpack(before));
            }
        }
        None
    }

    fn set_time(&self, run: usize, field: Field, time: Nanos) {
        self.0.set(slot(run, field), time.0.cast_unsigned());
    }
}

fn slot(run: usize, field: Field) -> usize {
    SLOTS + run * SLOT + field as usize
}
