//! What the processes of a leashed run show one another in shared memory. Any thread may look at
//! any time, and nobody waits for anybody.

use std::io;

use super::capture::KEPT;
use super::verdict::Cut;
use crate::os::shared_memory::{SharedMemory, WORD};

/// The words before the output.
#[derive(Clone, Copy)]
enum Field {
    Pid,
    CalledComplete,
    Warning,
    /// Odd while the output is being written.
    Version,
    Length,
}

const OUTPUT: usize = Field::Length as usize + 1;

/// A process that the script forks later finds it blank.
pub(super) struct Board(SharedMemory);

impl Board {
    pub fn new() -> io::Result<Self> {
        SharedMemory::new(OUTPUT + KEPT / WORD).map(Self)
    }

    /// For the script, once it has forked the keeper.
    pub fn withhold(&self) {
        self.0.withhold();
    }

    pub fn pid(&self) -> Option<u32> {
        u32::try_from(self.get(Field::Pid)).ok().filter(|&pid| pid > 0)
    }

    pub fn set_pid(&self, pid: u32) {
        self.set(Field::Pid, pid.into());
    }

    pub fn called_complete(&self) -> bool {
        self.get(Field::CalledComplete) != 0
    }

    pub fn note_complete(&self) {
        self.set(Field::CalledComplete, 1);
    }

    pub fn forget_complete(&self) {
        self.set(Field::CalledComplete, 0);
    }

    /// Why the keeper has signalled the task, if it has.
    pub fn warning(&self) -> Option<Cut> {
        [Cut::Timeout, Cut::Aborted].into_iter().find(|&cut| self.get(Field::Warning) == cut as u64 + 1)
    }

    pub fn set_warning(&self, cut: Cut) {
        self.set(Field::Warning, cut as u64 + 1);
    }

    /// Only the keeper writes it.
    pub fn set_output(&self, output: &[u8]) {
        let version = self.get(Field::Version);
        self.set(Field::Version, version.wrapping_add(1));
        self.set(Field::Length, output.len() as u64);
        self.0.write(OUTPUT, output);
        self.set(Field::Version, version.wrapping_add(2));
    }

    /// The output and its version. `None` if that is still `known`, or if it is changing just now.
    pub fn output_since(&self, known: u64) -> Option<(u64, Vec<u8>)> {
        let version = Some(self.get(Field::Version)).filter(|&version| version != known && version % 2 == 0)?;
        let output = self.0.read(OUTPUT, self.get(Field::Length) as usize);
        (self.get(Field::Version) == version).then_some((version, output))
    }

    fn get(&self, field: Field) -> u64 {
        self.0.get(field as usize)
    }

    fn set(&self, field: Field, value: u64) {
        self.0.set(field as usize, value);
    }
}
