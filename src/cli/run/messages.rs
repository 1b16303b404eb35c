//! What a supervisor and its workers tell one another.

/// The note for the worker that runs the `@reboot` lines.
pub const FIRST: &str = "first";
pub const LATER: &str = "later";
/// For the process that serves the dashboard.
pub const SERVER: &str = "server";

/// From a worker: it has loaded FILE, and takes work.
pub const READY: u8 = b'+';

/// To a worker. Each goes further than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Leave the schedule to a newer worker, but see the `@reboot` lines through their retries.
    Retire,
    Stop,
    Kill,
}

impl Order {
    pub fn from_byte(byte: u8) -> Option<Self> {
        [Self::Retire, Self::Stop, Self::Kill].into_iter().find(|&order| order as u8 == byte)
    }
}
