//! How a run ended.

use std::fmt::Display;
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use super::occurrence::Occurrence;
use crate::os::clock::Clock;
use crate::os::{self, Nanos, room};
use crate::zend::{Object, child};

const LONGEST_REASON: usize = 4000;
pub(super) const LONGEST_TRACE: usize = 64 << 10;

/// In the order of the PHP enum's cases.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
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

/// What a worker has to know of a failure, to decide on the next attempt.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Remark {
    /// Nothing ran, for lack of processes, descriptors or memory.
    Lacked,
    KilledOnRequest,
    RetryAfter(Nanos),
    GiveUp,
}

/// Reads a remark from an uncaught exception.
pub type Classifier = fn(&Object) -> Option<Remark>;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Outcome {
    pub status: Status,
    /// Empty if it completed.
    pub reason: String,
    pub skip_reason: Option<SkipReason>,
    pub remark: Option<Remark>,
    /// See [`note_complete`](super::context::note_complete).
    pub called_complete: bool,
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
            remark: None,
            called_complete: false,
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

    /// It runs PHP: the exception's methods.
    pub fn uncaught(exception: &Object, classify: Classifier) -> Self {
        let (summary, mut trace) = child::describe(exception);
        trace.truncate(LONGEST_TRACE);
        Self { trace: Some(trace), remark: classify(exception), ..Self::failed(format!("Uncaught {summary}")) }
    }

    pub(super) fn not_started(error: &io::Error) -> Self {
        Self::not_begun("No process could be started", error)
    }

    /// `what` is the first half of the reason.
    pub(super) fn not_begun(what: &str, error: &io::Error) -> Self {
        let remark = room::is_lack(error).then_some(Remark::Lacked);
        Self { remark, ..Self::failed(format!("{what}: {}", os::describe(error))) }
    }
}
