//! Where a worker has got to in a long backlog on a server.
//!
//! Each entry that has run leaves a dead row at the head of the index, until the server gets round to
//! it, which any open transaction puts off. So claims go on from a bookmark, and only now and then
//! from the head, where they find what has been set earlier, unlocked or lost meanwhile.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::store::{Fate, Id, Look, Micros, Name, Origin, Settlement};

/// Fewer dead rows than this cost nothing, so a short backlog is claimed in its exact order.
const LONG: usize = 2000;

/// A bookmark lasts ten times as long as the last claim from the head took, within these bounds.
const SHORTEST_LIFE: Duration = Duration::from_millis(100);
const LONGEST_LIFE: Duration = Duration::from_secs(5);

/// The time and the id from which to go on.
pub type Bookmark = (Micros, Id);

struct Backlog {
    claimed: usize,
    bookmark: Bookmark,
    good_until: Instant,
}

#[derive(Default)]
pub struct Backlogs(Mutex<HashMap<Name, Backlog>>);

impl Backlogs {
    /// Never waits, since a fork may have copied the lock while it was taken.
    fn with<T>(&self, body: impl FnOnce(&mut HashMap<Name, Backlog>) -> Option<T>) -> Option<T> {
        body(&mut *self.0.try_lock().ok()?)
    }

    pub fn bookmark(&self, task: &Name) -> Option<Bookmark> {
        let is_good = |backlog: &&Backlog| backlog.claimed >= LONG && Instant::now() < backlog.good_until;
        self.with(|all| Some(all.get(task).filter(is_good)?.bookmark.clone()))
    }

    /// `took` is for a claim from the head.
    pub fn note_claim(&self, task: &Name, look: &Look, took: Option<Duration>) {
        self.with(|all| {
            let is_more_due = look.next_entry.is_some_and(|time| time <= look.now);
            let old = all.remove(task).filter(|_| is_more_due);
            let Some(claim) = look.claim.as_ref().filter(|claim| claim.origin == Origin::New && is_more_due) else {
                return all.insert(task.clone(), old?);
            };
            let renewed = took.map(|took| Instant::now() + (took * 10).clamp(SHORTEST_LIFE, LONGEST_LIFE));
            let backlog = Backlog {
                claimed: old.as_ref().map_or(0, |old| old.claimed) + claim.entries.len(),
                bookmark: claim.entries.last().map(|last| (last.time, last.id.clone()))?,
                good_until: renewed.or(old.map(|old| old.good_until))?,
            };
            all.insert(task.clone(), backlog)
        });
    }

    /// Entries that are handed back keep their turn.
    pub fn note_settlement(&self, task: &Name, settlement: &Settlement) {
        self.with(|all| {
            let bookmark = &mut all.get_mut(task)?.bookmark;
            for (id, fate) in &settlement.fates {
                match *fate {
                    Fate::Wait { time, .. } if (time, id) < (bookmark.0, &bookmark.1) => *bookmark = (time, id.clone()),
                    _ => {}
                }
            }
            Some(())
        });
    }
}
