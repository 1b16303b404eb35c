//! A run's lock, as its keeper holds it.

use chrono::DateTime;

use super::outcome::{Outcome, SkipReason};
use super::waiter;
use crate::lock::{Backend, Hold, Holder};
use crate::os::clock::Clock;
use crate::os::process::Process;
use crate::timer::Nanos;

/// Dropping it frees the lock.
pub(super) struct Custody {
    hold: Box<dyn Hold>,
    /// A run is killed this long before its lease runs out: time to die, and for clocks that drift.
    margin: Nanos,
}

impl Custody {
    /// Takes the lock in the task's name, and claims the occurrence. The error says why the task must not run.
    pub fn take(lock: &dyn Backend, task: Process, occurrence: Option<i64>) -> Result<Self, Box<Outcome>> {
        let Some(mut hold) = lock.try_acquire(task.id()).map_err(Outcome::failed)? else {
            let holder = describe(lock.holder().ok().flatten().unwrap_or_default());
            let reason = format!("The lock {} is held by {holder}", lock.name());
            return Err(Outcome::skipped(SkipReason::Locked, reason).into());
        };
        let margin = hold.valid_until().map_or(Nanos::ZERO, |until| (until - Clock::Boot.now()) / 10);
        hold.on_change(Box::new(|_| waiter::wake()));
        if let Some(micros) = occurrence
            && !hold.claim(micros).map_err(Outcome::failed)?
        {
            let time = format_utc(micros.div_euclid(1_000_000));
            let reason = format!("The occurrence {time}, or a later one, has already been started");
            return Err(Outcome::skipped(SkipReason::AlreadyStarted, reason).into());
        }
        Ok(Self { hold, margin })
    }

    /// `None` once it has lapsed.
    pub fn token(&self) -> Option<i64> {
        self.hold.is_valid().then(|| self.hold.token())
    }

    /// When the run must be killed, on the boot clock, unless the lease is renewed first.
    pub fn limit(&self) -> Option<Nanos> {
        self.hold.valid_until().map(|until| until - self.margin)
    }
}

fn describe(Holder { host, pid, since }: Holder) -> String {
    let mut text = pid.map_or("another process".into(), |pid| format!("process {pid}"));
    text.extend(host.map(|host| format!(" on {host}")));
    text.extend(since.map(|since| format!(" since {}", format_utc(since))));
    text
}

/// "2027-01-01 02:30:00 UTC".
fn format_utc(timestamp: i64) -> String {
    DateTime::from_timestamp(timestamp, 0).map_or(format!("@{timestamp}"), |date| date.to_string())
}
