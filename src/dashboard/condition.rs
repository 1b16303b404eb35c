//! How a task is doing: in a word, and in a sentence with what to do about it.

use super::rows::{Kind, Row};
use super::words::{count, rough_length};
use crate::store::{Micros, Status};

/// Work that has waited for less is not worth a look.
const BEHIND: Micros = Micros::from_seconds(60);

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    Unreadable,
    Stalled,
    Stuck,
    Failing,
    HasFailed,
    RunFailed,
    Behind,
    Unserved,
    Paused,
    Running,
    Waiting,
    Idle,
    AtStart,
    Retired,
}

impl Condition {
    pub fn of(row: &Row) -> Self {
        let (it, has_just_failed) = (&row.summary, row.last.is_some_and(|(status, _)| status.is_failure()));
        match () {
            _ if row.error.is_some() => Self::Unreadable,
            _ if row.is_retired() => Self::Retired,
            _ if row.is_stalled() => Self::Stalled,
            _ if row.is_stuck => Self::Stuck,
            _ if it.paused => Self::Paused,
            // A failure is over once its entry has been cancelled.
            _ if has_just_failed && (row.kind != Kind::Entries || it.failed > 0) => Self::Failing,
            _ if row.kind == Kind::AtStart => Self::AtStart,
            _ if it.failed > 0 => Self::HasFailed,
            _ if has_just_failed && it.waiting + it.running > 0 => Self::RunFailed,
            _ if it.overdue > 0 && row.kind == Kind::Entries && delay(row) > BEHIND => Self::Behind,
            _ if it.running > 0 => Self::Running,
            _ if it.workers == 0 && it.next.is_some() => Self::Unserved,
            _ if it.next.is_some() => Self::Waiting,
            _ => Self::Idle,
        }
    }

    pub fn is_trouble(self) -> bool {
        self < Self::Paused
    }

    pub fn needs_words(self) -> bool {
        !matches!(self, Self::Running | Self::Waiting | Self::Idle)
    }

    /// Its class in the style sheet.
    pub fn tone(self) -> &'static str {
        match self {
            _ if self <= Self::Failing => "bad",
            _ if self.is_trouble() => "warn",
            Self::Running => "busy",
            Self::Waiting | Self::Idle => "good",
            _ => "quiet",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Unreadable => "Unreadable",
            Self::Stalled => "Stalled",
            Self::Stuck => "Stuck",
            Self::Failing => "Failing",
            Self::HasFailed => "Failed entries",
            Self::RunFailed => "Run failed",
            Self::Behind => "Behind",
            Self::Unserved => "No worker",
            Self::Paused => "Paused",
            Self::Running => "Running",
            Self::Waiting => "Waiting",
            Self::Idle => "Idle",
            Self::AtStart => "At start",
            Self::Retired => "Not in the file",
        }
    }

    pub fn finding(self, row: &Row) -> String {
        let late = rough_length(delay(row));
        match self {
            Self::Unreadable => row.error.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::Stalled => format!("Work has been due for {late}, and no worker is alive."),
            Self::Stuck => format!("Work has been due for {late}, and its worker starts nothing."),
            Self::Failing | Self::RunFailed if matches!(row.last, Some((Status::TimedOut, _))) => {
                "Its last run timed out.".into()
            }
            Self::Failing | Self::RunFailed => "Its last run failed.".into(),
            Self::HasFailed => format!("{} no attempt left.", count(row.failed(), "entry has", "entries have")),
            Self::Behind => format!("Its oldest entry has been due for {late}."),
            Self::Unserved => "No worker is alive to run it when its time comes.".into(),
            Self::Paused => "It is paused, and starts no run.".into(),
            Self::Running | Self::Waiting | Self::Idle => String::new(),
            Self::AtStart => "It is an @reboot line, which runs when the daemon starts.".into(),
            Self::Retired => "The store has it, but the file does not.".into(),
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Stalled | Self::Unserved => {
                "Start a worker for it. If the task is gone for good, mexti forget deletes it."
            }
            Self::Stuck => "Read the worker's log. It may lack processes or memory, or hang in another task's handler.",
            Self::Failing | Self::RunFailed => "Its history has the reason.",
            Self::HasFailed => "A failed entry stays until it is retried or cancelled.",
            Self::Behind => "If it does not catch up, give it more workers or a higher concurrency.",
            Self::Retired => "mexti forget deletes it.",
            _ => "",
        }
    }
}

fn delay(Row { summary, .. }: &Row) -> Micros {
    summary.next.map_or(Micros::ZERO, |next| summary.now.saturating_sub(next))
}
