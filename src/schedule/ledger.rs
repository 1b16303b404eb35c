//! What has happened under one claim, until the store and the script have been told.

use std::mem;

use chrono::DateTime;

use super::calendar::Span;
use super::series::Dropped;
use crate::store::{Attempt, Claim, Ending, Id, Micros, Origin, Record, Settlement, Status};

/// So much of a failure's reason stays with its entry.
const LONGEST_ERROR: usize = 1 << 10;

/// What the worker has not seen for itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// An occurrence that was skipped, an attempt that was lost with its worker, or a damaged entry.
    Ended {
        record: Record,
        is_last: bool,
    },
    Missed {
        id: Id,
        span: Span,
    },
}

pub(super) struct Ledger {
    pub settlement: Settlement,
    pub notices: Vec<Notice>,
    host: String,
}

impl Ledger {
    /// For a lease that has lapsed, the first settlement outranks all that its worker sent.
    pub fn new(claim: &Claim) -> Self {
        let step = if claim.origin == Origin::Lapsed { u32::MAX } else { 1 };
        let settlement = Settlement { lease: claim.lease.clone(), step, ..Settlement::default() };
        Self { settlement, notices: Vec::new(), host: claim.host.clone() }
    }

    pub fn count(&mut self, ending: &Ending) {
        self.settlement.totals[ending.status as usize] += 1;
        if ending.status == Status::Completed {
            self.settlement.last_success = Some(ending.ended_at());
        }
    }

    pub fn record(&mut self, record: Record) {
        self.count(&record.ending);
        if let Some(reason) = record.ending.reason.as_ref().filter(|_| record.attempt.id.given().is_some()) {
            let end = (0..=LONGEST_ERROR.min(reason.len())).rfind(|&end| reason.is_char_boundary(end));
            self.settlement.errors.push((record.attempt.id.clone(), reason[..end.unwrap_or(0)].into()));
        }
        self.settlement.records.push(record);
    }

    pub fn record_dropped(&mut self, id: &Id, Dropped { skipped_count, skipped, missed }: Dropped) {
        self.settlement.totals[Status::Skipped as usize] += skipped_count;
        for due in skipped {
            let record = self.not_run(id, due, "The previous run is still going".into());
            self.settlement.records.push(record.clone());
            self.notices.push(Notice::Ended { record, is_last: true });
        }
        for span in missed {
            self.settlement.missed += span.count;
            self.settlement.records.push(self.not_run(id, span.first, span.describe()));
            self.notices.push(Notice::Missed { id: id.clone(), span });
        }
    }

    /// Hands over what it has gathered, and starts on the next step.
    pub fn take_settlement(&mut self) -> Option<Settlement> {
        let Settlement { lease, step, fates, progress, .. } = &self.settlement;
        if fates.is_empty() && progress.is_none() {
            return None;
        }
        let next = Settlement { lease: lease.clone(), step: step.saturating_add(1), ..Settlement::default() };
        Some(mem::replace(&mut self.settlement, next))
    }

    pub fn ending(&self, status: Status, started_at: Micros, reason: String) -> Ending {
        let host = self.host.clone();
        Ending { host, started_at, duration: Micros::ZERO, status, reason: Some(reason), output: None, trace: None }
    }

    fn not_run(&self, id: &Id, due: Micros, reason: String) -> Record {
        Record {
            attempt: Attempt { id: id.clone(), due, number: 1 },
            ending: self.ending(Status::Skipped, due, reason),
        }
    }
}

impl Span {
    /// As the reason for occurrences that were missed.
    pub fn describe(&self) -> String {
        let utc = |time: Micros| DateTime::from_timestamp(time.whole_seconds(), 0).unwrap_or_default();
        match self.count {
            1 => format!("1 occurrence was missed, at {}", utc(self.first)),
            count => format!("{count} occurrences were missed, from {} to {}", utc(self.first), utc(self.last)),
        }
    }
}
