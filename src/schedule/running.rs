//! The runs that are under way: what a worker tells the store of them, and what anyone can read of that.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::encoding::{decode, encode};
use super::policy::Retry;
use super::progress::Progress;
use crate::store::{Attempt, Claim, Ending, Id, Micros, Name, Result, Status, Store};

/// A lease's name says who holds it, so that a short run costs no write of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeaseName<'a> {
    /// Letters and digits.
    pub worker: &'a str,
    pub number: u64,
    /// The worker's.
    pub pid: u32,
    /// Whether its runs are in children.
    pub can_be_killed: bool,
}

impl<'a> LeaseName<'a> {
    /// `None` for that of an earlier release.
    fn parse(name: &'a str) -> Option<Self> {
        let [worker, number, pid, place] = name.split('-').collect::<Vec<_>>()[..] else { return None };
        Some(Self { worker, number: number.parse().ok()?, pid: pid.parse().ok()?, can_be_killed: place == "c" })
    }
}

impl fmt::Display for LeaseName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { worker, number, pid, can_be_killed } = self;
        write!(formatter, "{worker}-{number}-{pid}-{}", if *can_be_killed { "c" } else { "w" })
    }
}

/// What a worker adds to its lease once a run has lasted a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunNote {
    /// As [`Id::given`].
    #[serde(with = "serde_bytes")]
    id: Option<Vec<u8>>,
    due: Micros,
    attempt: u32,
    pub pid: u32,
    pub started_at: Micros,
    /// The end of what it has printed, if that is captured.
    #[serde(with = "serde_bytes")]
    pub output: Option<Vec<u8>>,
    /// Of a run that has ended while a transaction had its entry: what holds unless that commits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) failure: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Failure {
    pub reason: String,
    pub is_timeout: bool,
    pub duration: Micros,
    pub retry: Retry,
}

/// A note has room for so much of the end of the output, and for so many characters of a reason.
const NOTED_OUTPUT: usize = 32 << 10;
const NOTED_REASON: usize = 1 << 10;

impl RunNote {
    pub fn new(attempt: &Attempt, pid: u32, started_at: Micros) -> Self {
        let id = attempt.id.given().map(Vec::from);
        Self { id, due: attempt.due, attempt: attempt.number, pid, started_at, output: None, failure: None }
    }

    pub fn of_failure(attempt: &Attempt, ending: Ending, retry: Retry) -> Self {
        let Ending { started_at, duration, status, reason, output, .. } = ending;
        let reason = reason.unwrap_or_default().chars().take(NOTED_REASON).collect();
        let failure = Some(Failure { reason, is_timeout: status == Status::TimedOut, duration, retry });
        let output = output.map(|output| output[output.len().saturating_sub(NOTED_OUTPUT)..].into());
        Self { output, failure, ..Self::new(attempt, 0, started_at) }
    }

    pub(super) fn is_of(&self, id: &Id) -> bool {
        id.given() == self.id.as_deref()
    }

    pub fn pack(&self) -> Vec<u8> {
        encode(self)
    }

    /// `None` unless the claim still holds the entry of its note.
    pub(super) fn of(claim: &Claim) -> Option<(Attempt, Self)> {
        let note: Self = decode(&claim.note)?;
        let entry = claim.entries.iter().find(|entry| note.is_of(&entry.id))?;
        Some((Attempt { id: entry.id.clone(), due: note.due, number: note.attempt }, note))
    }
}

#[derive(Clone, Debug)]
pub struct Running {
    pub task: Name,
    pub attempt: Attempt,
    pub host: String,
    /// The worker's, until the run has a note. `None` under a worker of an earlier release.
    pub pid: Option<u32>,
    pub started_at: Micros,
    pub output: Option<Vec<u8>>,
    pub lease: String,
    pub can_be_killed: bool,
}

impl Running {
    /// Of a batch, only one entry runs at a time.
    fn under(task: &Name, claim: Claim) -> Option<Self> {
        let name = LeaseName::parse(&claim.lease);
        let (attempt, pid, started_at, output) = match RunNote::of(&claim).filter(|(_, note)| note.failure.is_none()) {
            Some((attempt, note)) => (attempt, Some(note.pid), note.started_at, note.output),
            None => (first_attempt(&claim)?, name.map(|name| name.pid), claim.since, None),
        };
        let (task, can_be_killed) = (task.clone(), name.is_some_and(|name| name.can_be_killed));
        Some(Self { task, attempt, host: claim.host, pid, started_at, output, lease: claim.lease, can_be_killed })
    }
}

fn first_attempt(claim: &Claim) -> Option<Attempt> {
    let entry = claim.entries.first()?;
    let (due, failures) = match claim.cron.as_ref().filter(|_| entry.id.given().is_none()) {
        Some(state) => {
            Progress::unpack(&state.progress).and_then(|it| it.pending[it.running?]).map(|it| (it.due, it.failures))?
        }
        None => (entry.due, entry.failures),
    };
    Some(Attempt { id: entry.id.clone(), due, number: failures.saturating_add(1) })
}

impl dyn Store + '_ {
    /// Of one task or of all. The oldest comes first.
    pub fn running(&self, task: Option<&Name>) -> Result<Vec<Running>> {
        let (tasks, mut runs) = (self.one_or_all(task)?, Vec::new());
        for (task, claims) in tasks.iter().zip(self.leases(&tasks)) {
            runs.extend(claims?.into_iter().filter_map(|claim| Running::under(task, claim)));
        }
        runs.sort_by_key(|run| run.started_at);
        Ok(runs)
    }

    /// Tells the run of one entry to end, or all of the task's, and says how many that were.
    pub fn kill(&self, task: &Name, id: Option<&Id>) -> Result<usize> {
        let runs = self.running(Some(task))?;
        let mut chosen = runs.iter().filter(|run| run.can_be_killed && id.is_none_or(|id| *id == run.attempt.id));
        chosen.try_fold(0, |count, run| Ok(count + usize::from(self.mark_killed(task, &run.lease, &run.attempt.id)?)))
    }
}
