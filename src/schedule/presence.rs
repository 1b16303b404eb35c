//! What a worker says of itself for each task, and what it makes of what the others say.
//!
//! From these notes follow whose definition of a task holds, and whether the task is stuck.

use std::hash::{BuildHasher, RandomState};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::encoding::{decode, encode};
use super::policy::PACE_SLACK;
use super::progress::Progress;
use super::terms::Terms;
use crate::store::time::SECOND;
use crate::store::{Attendance, CronState, Micros, Name, Status, Summary, TaskState, Totals};
use crate::timer::cron::draw_ranges;

/// A cron task that has got further than this into the future has run by a wrong clock.
const FAR_AHEAD: Micros = Micros::from_seconds(3 * 3600);

/// What a process has to say of a task.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Ordinary,
    /// With its schedule, which may hold a `~`.
    Cron(String),
    /// It only needs the task to be defined, and makes it an ordinary one if it is not.
    Guest,
    /// The same, for a cron task.
    CronGuest(String),
}

/// One task in one worker. Any thread may use it.
pub struct Presence {
    pub task: Name,
    role: Role,
    state: Mutex<State>,
}

struct State {
    note: Note,
    is_starting: bool,
    /// How many entries are held for runs that have ended unheard: the worker has yet to record them.
    unheard: i64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Note {
    /// Higher for a worker that has started later, with a random number to break a tie. A guest has none.
    rank: Option<(Micros, u64)>,
    lease: Micros,
    /// Since when work could have been claimed while no run was under way.
    unserved_since: Option<Micros>,
    /// How many runs had ended by then.
    ended: i64,
    /// As [`State::unheard`], ever since then.
    #[serde(default)]
    unheard: i64,
}

impl Presence {
    pub fn new(task: Name, role: Role, lease: Micros) -> Self {
        let note = Note { rank: None, lease, unserved_since: None, ended: 0, unheard: 0 };
        Self { task, role, state: Mutex::new(State { note, is_starting: true, unheard: 0 }) }
    }

    /// So many more of the entries that it holds are not running, or fewer.
    pub fn add_unheard(&self, count: i64) {
        self.state.lock().unheard += count;
    }

    /// For the next check-in.
    pub fn attendance(&self) -> Attendance {
        Attendance { task: self.task.clone(), note: encode(&self.state.lock().note) }
    }

    /// Takes the answer to a check-in. True if the task has to be [defined](super::define) again: the
    /// store has lost it, its newest worker has gone, or the clock was wrong.
    pub fn observe(&self, state: &TaskState) -> bool {
        self.watch_for_stall(state);
        let Some(definition) = &state.definition else { return true };
        let seed = definition.cron.as_ref().and_then(Terms::of).map_or(0, |terms| terms.seed);
        let differs = || self.schedule(seed).as_ref() != definition.cron.as_ref().map(|cron| &cron.schedule);
        wrong_mark(state).is_some() || self.decides(state) && differs()
    }

    /// Whether this worker's definition is the one to hold. One that starts ranks itself above the others.
    pub(super) fn decides(&self, state: &TaskState) -> bool {
        let Some(definition) = &state.definition else { return self.rank_first(state) };
        if matches!(self.role, Role::Guest | Role::CronGuest(_)) {
            return false;
        }
        if self.is_starting() {
            return self.rank_first(state);
        }
        // A worker of an earlier release does not say when it has started.
        let may_be_theirs = definition.cron.as_ref().is_none_or(Terms::are_stale);
        let rank = self.state.lock().note.rank;
        state.workers.iter().all(|note| decode::<Note>(note).map_or(!may_be_theirs, |note| note.rank <= rank))
    }

    fn rank_first(&self, state: &TaskState) -> bool {
        let own = &mut *self.state.lock();
        if own.note.rank.is_none() && matches!(self.role, Role::Ordinary | Role::Cron(_)) {
            let others = state.workers.iter().filter_map(|note| Some(decode::<Note>(note)?.rank?.0 + Micros(1)));
            let chance = RandomState::new().hash_one(std::process::id());
            own.note.rank = Some((others.fold(state.outlook.now, Micros::max), chance));
        }
        true
    }

    pub(super) fn is_starting(&self) -> bool {
        self.state.lock().is_starting
    }

    pub(super) fn has_defined(&self) {
        self.state.lock().is_starting = false;
    }

    /// `None` for an ordinary task.
    pub(super) fn schedule(&self, seed: u64) -> Option<String> {
        match &self.role {
            Role::Cron(schedule) | Role::CronGuest(schedule) => Some(resolve(schedule, seed)),
            Role::Ordinary | Role::Guest => None,
        }
    }

    fn watch_for_stall(&self, state: &TaskState) {
        let now = state.outlook.now;
        let has_come = |time: Option<Micros>| time.is_some_and(|time| time <= now);
        let is_paced = state.paced_until.is_some_and(|until| until - PACE_SLACK > now);
        let has_work = has_come(state.outlook.next_entry) && !is_paced || has_come(state.outlook.next_lapse);
        let State { note, unheard, .. } = &mut *self.state.lock();
        let cron = state.definition.as_ref().and_then(|definition| definition.cron.as_ref());
        let has_work = has_work || *unheard > 0 && is_occurrence_due(cron, now);
        // A lease that has only just begun may be handed back, for lack of processes.
        let is_served = *unheard == 0 && has_come(state.oldest_lease.map(|since| since + SECOND.min(note.lease / 3)));
        let counts = (ended(&state.totals), *unheard);
        let since = note.unserved_since.filter(|&since| (note.ended, note.unheard) == counts && since <= now);
        note.unserved_since = (has_work && !is_served).then(|| since.unwrap_or(now));
        (note.ended, note.unheard) = counts;
    }
}

/// Draws a value for each `~` behind the zone.
fn resolve(schedule: &str, seed: u64) -> String {
    let ranged = schedule.split_once(' ').filter(|(_, expression)| expression.contains('~'));
    ranged.map_or(schedule.into(), |(zone, expression)| format!("{zone} {}", draw_ranges(expression, seed)))
}

/// For a cron task whose entry is held, and so does not say that.
fn is_occurrence_due(cron: Option<&CronState>, now: Micros) -> bool {
    cron.and_then(|cron| Progress::unpack(&cron.progress)?.next).is_some_and(|next| next <= now)
}

fn ended(totals: &Totals) -> i64 {
    totals.iter().sum::<i64>() - totals[Status::Skipped as usize]
}

/// How far a cron task has got, if only a wrong clock can have taken it there. A run has to end first.
pub(super) fn wrong_mark(state: &TaskState) -> Option<Micros> {
    let cron = state.definition.as_ref()?.cron.as_ref().filter(|_| !state.is_entry_held)?;
    let mark = Progress::unpack(&cron.progress).map_or(cron.since, |progress| progress.cursor.max(cron.since));
    (mark > state.outlook.now + FAR_AHEAD).then_some(mark)
}

/// Whether a task has a worker and work that could have been claimed for two leases, and none of its
/// runs was under way in that time.
pub(super) fn is_stuck(summary: &Summary) -> bool {
    let has_waited = |note: &Note| {
        note.ended == ended(&summary.totals) && note.unserved_since.is_some_and(|it| it + note.lease * 2 <= summary.now)
    };
    let notes: Vec<Note> = summary.notes.iter().filter_map(|note| decode(note)).collect();
    let unheard = notes.iter().fold(0, |sum: i64, note| sum.saturating_add(note.unheard));
    let has_work = summary.overdue > 0 || unheard > 0 && is_occurrence_due(summary.cron.as_ref(), summary.now);
    has_work && summary.running <= unheard && !summary.paused && notes.iter().any(has_waited)
}
