//! Telling a store what kind each task is, and what a change of a cron task's schedule means.

use std::hash::{BuildHasher, RandomState};

use super::calendar::{Calendars, Ruled, Trouble, owed};
use super::policy::{CatchUp, Policy};
use super::presence::{Presence, wrong_mark};
use super::series::{Series, TOO_LATE};
use super::terms::Terms;
use crate::store::{self, CronEntry, CronState, Definition, Micros, Name, Store, TaskChange, TaskState};

/// What defining a task has found that belongs in the log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defined {
    /// The task had got so far by a clock that was wrong, and now runs by the clock again.
    pub wrong_mark: Option<Micros>,
}

/// For a worker that starts, or that [`Presence::observe`] has told to. It takes two calls to the
/// store, and two more whenever another process has changed a task in between. Each task has a result
/// of its own, but an error of the calendars ends the whole.
pub fn define<C: Calendars>(
    store: &dyn Store,
    tasks: &[(&Presence, &Policy)],
    calendars: &C,
) -> Result<Vec<Ruled<Defined, C>>, C::Error> {
    let mut results: Vec<_> = tasks.iter().map(|_| Ok(Defined::default())).collect();
    let mut open: Vec<usize> = (0..tasks.len()).collect();
    while !open.is_empty() {
        let names: Vec<Name> = open.iter().map(|&index| tasks[index].0.task.clone()).collect();
        let (mut changed, mut changes) = (Vec::new(), Vec::new());
        for (index, state) in open.drain(..).zip(store.read_tasks(&names)) {
            let (presence, policy) = tasks[index];
            let decide = |state| Wish { presence, policy, state, calendars }.decide();
            results[index] = match state.map_err(Trouble::Store).and_then(decide) {
                Ok((change, defined)) => {
                    changed.extend(change.is_some().then_some(index));
                    changes.extend(change);
                    Ok(defined)
                }
                Err(Trouble::Calendar(error)) => return Err(error),
                Err(trouble) => Err(trouble),
            };
        }
        let written = if changes.is_empty() { Vec::new() } else { store.write_tasks(&changes) };
        for (index, written) in changed.into_iter().zip(written) {
            match written {
                Ok(true) => {}
                Ok(false) => open.push(index),
                Err(error) => results[index] = Err(error.into()),
            }
        }
    }
    tasks
        .iter()
        .zip(&results)
        .filter(|(_, result)| result.is_ok())
        .for_each(|((presence, _), _)| presence.has_defined());
    Ok(results)
}

/// Makes a cron task run once more. False if the task is no cron task.
pub fn trigger(store: &dyn Store, task: &Name) -> store::Result<bool> {
    loop {
        let state = store.read_tasks(std::slice::from_ref(task)).remove(0)?;
        let Some(Definition { cron: Some(cron), entry }) = state.definition.clone() else { return Ok(false) };
        let now = state.outlook.now;
        let entry = entry.map_or(CronEntry { time: now, failures: 0 }, |it| CronEntry { time: it.time.min(now), ..it });
        let cron = CronState { triggered: cron.triggered.or(Some(now)), ..cron };
        if store.write_tasks(&[change(task, state, Definition { cron: Some(cron), entry: Some(entry) })]).remove(0)? {
            return Ok(true);
        }
    }
}

fn change(task: &Name, state: TaskState, new: Definition) -> TaskChange {
    TaskChange { task: task.clone(), expected: state.definition, expects_entry_held: state.is_entry_held, new }
}

/// What one worker wants of one task.
struct Wish<'a, C> {
    presence: &'a Presence,
    policy: &'a Policy,
    state: TaskState,
    calendars: &'a C,
}

impl<C: Calendars> Wish<'_, C> {
    fn decide(self) -> Ruled<(Option<TaskChange>, Defined), C> {
        let stored = self.state.definition.as_ref().and_then(|definition| definition.cron.clone());
        let seed = stored.as_ref().and_then(Terms::of).map_or_else(|| self.new_seed(), |terms| terms.seed);
        let wanted = match self.presence.decides(&self.state) {
            true => self.presence.schedule(seed),
            false => stored.as_ref().map(|cron| cron.schedule.clone()),
        };
        let mut defined = Defined::default();
        let new = match wanted {
            None => Definition::default(),
            Some(schedule) => {
                let mut cron = self.with_schedule(stored, schedule, seed)?;
                defined.wrong_mark = wrong_mark(&self.state);
                defined.wrong_mark.inspect(|&mark| self.mend_clock(&mut cron, mark));
                Definition { entry: self.entry(&cron)?, cron: Some(cron) }
            }
        };
        let differs = self.state.definition.as_ref() != Some(&new);
        Ok((differs.then(|| change(&self.presence.task, self.state, new)), defined))
    }

    fn now(&self) -> Micros {
        self.state.outlook.now
    }

    fn new_seed(&self) -> u64 {
        RandomState::new().hash_one((self.now().0, &self.presence.task))
    }

    fn with_schedule(&self, stored: Option<CronState>, schedule: String, seed: u64) -> Ruled<CronState, C> {
        let now = self.now();
        let Some(stored) = stored else {
            let terms = Terms { seed, since: now, ..Terms::default() }.pack();
            return Ok(CronState { schedule, since: now, terms, ..CronState::default() });
        };
        let terms = Terms::of(&stored).unwrap_or(Terms { seed, ..Terms::default() });
        if stored.schedule == schedule {
            return Ok(CronState { terms: terms.pack(), ..stored });
        }
        // A new deploy has missed nothing, but drops no occurrence that is just due.
        let Series { periods, progress, delay, .. } = Series::of_cron_task(&stored, self.policy, now);
        let keeps_all = self.policy.catch_up == CatchUp::All || !self.presence.is_starting();
        let after = if keeps_all { progress.cursor } else { progress.cursor.max(now - delay - TOO_LATE) };
        let terms = Terms { since: now, former: owed(periods, after, now, self.calendars)?, ..terms }.pack();
        Ok(CronState { schedule, since: now, terms, ..stored })
    }

    fn mend_clock(&self, cron: &mut CronState, mark: Micros) {
        let (now, mut progress) = (self.now(), Series::of_cron_task(cron, self.policy, self.now()).progress);
        progress.cursor = now;
        progress.pending.iter_mut().flatten().for_each(|pending| pending.time = pending.time.min(now));
        let terms = Terms::of(cron).unwrap_or_default();
        let doubted_until = terms.doubted_until.max(Some(mark));
        cron.terms = Terms { since: now, former: Vec::new(), doubted_until, ..terms }.pack();
        (cron.since, cron.progress, cron.triggered) = (now, progress.pack(), cron.triggered.map(|time| time.min(now)));
    }

    fn entry(&self, cron: &CronState) -> Ruled<Option<CronEntry>, C> {
        let old = self.state.definition.as_ref().filter(|old| old.cron.as_ref() == Some(cron));
        if self.state.is_entry_held {
            // Its worker goes by what it has claimed, so another has to look when that is done.
            let again = CronEntry { time: self.now(), failures: 0 };
            return Ok(old.map_or(Some(again), |old| old.entry));
        }
        let mut series = Series::of_cron_task(cron, self.policy, self.now());
        series.take_trigger(cron);
        series.look_ahead(self.calendars)?;
        let needed = series.timing().map(|timing| CronEntry { time: timing.time, failures: timing.failures });
        // Looking too early does no harm, and spares a write.
        let is_enough = |old: &CronEntry| needed.is_none_or(|needed| old.time <= needed.time);
        Ok(old.and_then(|old| old.entry).filter(is_enough).or(needed))
    }
}
