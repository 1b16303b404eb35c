//! What passes between a run in a child and the store while it lasts: its note, and an order to kill it.

use std::sync::Arc;

use crate::job::Leash;
use crate::os::clock::Clock;
use crate::os::{Nanos, fork};
use crate::schedule::{Batch, Presence, RunNote};
use crate::store::{Attempt, Micros, Result, Tended};

/// How often the store is asked whether the run is to be killed.
pub const WATCH_INTERVAL: Nanos = Nanos::from_millis(500);

/// Before the first note, so that a short run costs no write, and between two.
const NOTE_GAP: Nanos = Nanos::from_millis(900);

pub struct RunWatch {
    pub leash: Leash,
    attempt: Attempt,
    /// On the store's clock.
    started_at: Micros,
    /// On the boot clock.
    next_note: Nanos,
    /// The version of the output in the last note, unless the store may lack that note.
    noted: Option<u64>,
    is_aborted: bool,
    presence: Arc<Presence>,
    /// What it has added to the count there.
    unheard: i64,
    /// In a forked child, the lock of the presence may be taken for good.
    generation: u32,
}

impl RunWatch {
    pub fn new(leash: Leash, attempt: Attempt, started_at: Micros, presence: Arc<Presence>) -> Self {
        Self {
            leash,
            attempt,
            started_at,
            next_note: Clock::Boot.now() + NOTE_GAP,
            noted: None,
            is_aborted: false,
            presence,
            unheard: 0,
            generation: fork::generation(),
        }
    }

    /// A run that has ended keeps its lease while PHP is busy, and must not pass for one that is under way.
    pub fn look_for_end(&mut self, batch: &Batch) {
        if self.unheard == 0 && self.leash.has_ended() {
            self.unheard = batch.upcoming().count() as i64 + i64::from(batch.is_running());
            self.presence.add_unheard(self.unheard);
        }
    }

    /// `None` if there is nothing new, or it is too soon.
    pub fn take_note(&mut self) -> Option<Vec<u8>> {
        let now = Clock::Boot.now();
        let pid = self.leash.pid().filter(|_| now >= self.next_note)?;
        let (version, output) = match self.noted {
            Some(version) => self.leash.output_since(version)?,
            None => self.leash.output_since(0).unwrap_or_default(),
        };
        (self.noted, self.next_note) = (Some(version), now + NOTE_GAP);
        let mut note = RunNote::new(&self.attempt, pid, self.started_at);
        note.output = Some(output);
        Some(note.pack())
    }

    pub fn take_answer(&mut self, answer: &Result<Tended>) {
        match answer {
            Ok(tended) if !self.is_aborted && tended.killed.contains(&self.attempt.id) => {
                self.is_aborted = true;
                self.leash.abort();
            }
            Ok(_) => {}
            // The note may be what a full store has refused, so the next try at renewing goes without.
            Err(_) => (self.noted, self.next_note) = (None, Clock::Boot.now() + NOTE_GAP),
        }
    }
}

impl Drop for RunWatch {
    fn drop(&mut self) {
        if self.unheard > 0 && self.generation == fork::generation() {
            self.presence.add_unheard(-self.unheard);
        }
    }
}
