//! How a run ended, and how the child tells the parent.

use std::fmt::Display;

use crate::timer::Nanos;

/// A pipe takes 4096 bytes in one piece, without blocking.
const LONGEST_REASON: usize = 4000;

/// In the order of the PHP enum's cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Completed,
    Skipped,
    Failed,
    TimedOut,
}

pub struct Outcome {
    pub status: Status,
    /// Empty if it completed.
    pub reason: String,
    pub duration: Nanos,
}

impl Outcome {
    pub(super) fn new(status: Status, reason: impl Display) -> Self {
        Self { status, reason: reason.to_string(), duration: 0 }
    }

    pub(super) fn exited(status: i32) -> Self {
        match status {
            0 => Self::new(Status::Completed, ""),
            _ => Self::new(Status::Failed, format!("The task exited with status {status}")),
        }
    }

    /// "<status> <duration> <reason>", and a NUL.
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = format!("{} {} ", self.status as u8, self.duration).into_bytes();
        bytes.extend(self.reason.replace('\0', "\\0").bytes().take(LONGEST_REASON).chain([0]));
        bytes
    }

    /// The first report counts: the child may be killed just after it.
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut fields = text.split_once('\0')?.0.splitn(3, ' ');
        let statuses = [Status::Completed, Status::Skipped, Status::Failed, Status::TimedOut];
        let status = *statuses.get(fields.next()?.parse::<usize>().ok()?)?;
        Some(Self { status, duration: fields.next()?.parse().ok()?, reason: fields.next()?.into() })
    }
}
