//! What history keeps of a run.

use super::name::Id;
use super::packed::{Item, Reader, pack};
use super::time::Micros;

/// How many runs of a task history keeps, and how many failures besides.
pub const KEPT_RECORDS: usize = 100;

/// So much of the start of a packed record says how and when it ended.
pub(super) const HEAD: usize = 640;

/// The cases of `JobStatus`. Their numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Completed,
    Skipped,
    Failed,
    TimedOut,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Completed, Self::Skipped, Self::Failed, Self::TimedOut];

    pub fn name(self) -> &'static str {
        ["Completed", "Skipped", "Failed", "TimedOut"][self as usize]
    }

    /// The word for it in JSON, Prometheus and the log.
    pub fn key(self) -> &'static str {
        ["completed", "skipped", "failed", "timed_out"][self as usize]
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::TimedOut)
    }
}

/// How many runs have ended, by [`Status`].
pub type Totals = [i64; 4];

/// One try at an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub id: Id,
    pub due: Micros,
    /// From 1.
    pub number: u32,
}

/// How an attempt went.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub host: String,
    pub started_at: Micros,
    pub duration: Micros,
    pub status: Status,
    pub reason: Option<String>,
    pub output: Option<Vec<u8>>,
    /// Of the exception that ended it.
    pub trace: Option<Vec<u8>>,
}

impl Ending {
    pub fn ended_at(&self) -> Micros {
        self.started_at.saturating_add(self.duration)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub attempt: Attempt,
    pub ending: Ending,
}

impl Record {
    pub(super) fn pack(&self) -> Vec<u8> {
        let Self { attempt, ending } = self;
        pack(
            [
                Item::Bytes(&attempt.id.0),
                Item::Int(attempt.due.0),
                Item::Int(attempt.number.into()),
                Item::Bytes(ending.host.as_bytes()),
                Item::Int(ending.started_at.0),
                Item::Int(ending.duration.0),
                Item::Int(ending.status as i64),
                ending.reason.as_ref().map_or(Item::Null, |reason| Item::Bytes(reason.as_bytes())),
                ending.output.as_deref().map_or(Item::Null, Item::Bytes),
            ]
            .into_iter()
            .chain(ending.trace.as_deref().map(Item::Bytes)),
        )
    }

    /// Reads no more than its [`HEAD`].
    pub(super) fn end_in(bytes: &[u8]) -> Option<(Status, Micros)> {
        let mut reader = Reader(bytes);
        let _attempt_and_host = (reader.bytes()?, reader.int()?, reader.int()?, reader.bytes()?);
        let ended_at = Micros(reader.int()?.saturating_add(reader.int()?));
        Some((*Status::ALL.get(usize::try_from(reader.int()?).ok()?)?, ended_at))
    }

    pub(super) fn unpack(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        Some(Self {
            attempt: Attempt {
                id: Id(reader.bytes()?.into()),
                due: Micros(reader.int()?),
                number: reader.int()?.try_into().ok()?,
            },
            ending: Ending {
                host: reader.text()?,
                started_at: Micros(reader.int()?),
                duration: Micros(reader.int()?),
                status: *Status::ALL.get(usize::try_from(reader.int()?).ok()?)?,
                reason: reader.bytes_or_null()?.map(|reason| String::from_utf8_lossy(reason).into_owned()),
                output: reader.bytes_or_null()?.map(Vec::from),
                trace: reader.bytes().map(Vec::from),
            },
        })
    }
}
