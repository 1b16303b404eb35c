//! How a run ended.

use std::fmt::Display;

use borsh::{BorshDeserialize, BorshSerialize};

use super::occurrence::Occurrence;
use crate::os::clock::Clock;
use crate::timer::Nanos;

const LONGEST_REASON: usize = 4000;

/// In the order of the PHP enum's cases.
#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Status {
    Completed,
    Skipped,
    Failed,
    TimedOut,
}

/// In the order of the PHP enum's cases.
#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum SkipReason {
    Locked,
    StillRunning,
    AlreadyStarted,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Outcome {
    pub status: Status,
    /// Empty if it completed.
    pub reason: String,
    pub skip_reason: Option<SkipReason>,
    /// `None` unless the task began, and exited by itself.
    pub exit_code: Option<i32>,
    /// An uncaught exception, as PHP prints it.
    pub trace: Option<Vec<u8>>,
    /// `None` unless it was captured.
    pub output: Option<Vec<u8>>,
    /// On the wall clock.
    pub started_at: Nanos,
    pub duration: Nanos,
    #[borsh(skip)]
    pub occurrence: Option<Occurrence>,
}

impl Outcome {
    /// Of a run that starts now and takes no time, until its caller knows better.
    pub fn new(status: Status, reason: impl Display) -> Self {
        let reason = reason.to_string().replace('\0', "\\0");
        Self {
            status,
            reason: String::from_utf8_lossy(&reason.as_bytes()[..reason.len().min(LONGEST_REASON)]).into(),
            skip_reason: None,
            exit_code: None,
            trace: None,
            output: None,
            started_at: Clock::Wall.now(),
            duration: Nanos::ZERO,
            occurrence: None,
        }
    }

    pub fn failed(reason: impl Display) -> Self {
        Self::new(Status::Failed, reason)
    }

    pub fn skipped(why: SkipReason, reason: impl Display) -> Self {
        Self { skip_reason: Some(why), ..Self::new(Status::Skipped, reason) }
    }

    /// `what` is "task" or "command".
    pub(super) fn exited(what: &str, status: i32) -> Self {
        let outcome = match status {
            0 => Self::new(Status::Completed, ""),
            _ => Self::failed(format!("The {what} exited with status {status}")),
        };
        Self { exit_code: Some(status), ..outcome }
    }

    pub(super) fn not_started(error: &std::io::Error) -> Self {
        Self::failed(format!("No process could be started: {}", crate::os::describe(error)))
    }
}
