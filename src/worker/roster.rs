//! A worker's tasks as its native threads see them: it checks them in, and keeps PHP's thread off
//! those whose server is failing until a probe has reached that again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use crate::lease::lock;
use crate::schedule::Presence;
use crate::store::{Attendance, Each, Error, Micros, Name, Outlook, Result, TaskState};

/// Tasks go by their places here.
#[derive(Default)]
pub struct Roster(Mutex<State>);

#[derive(Default)]
struct State {
    presences: Vec<Arc<Presence>>,
    barred: BTreeSet<usize>,
    /// The latest for each task, until PHP's thread takes it. An outage means that the task is barred.
    answers: BTreeMap<usize, Result<Sighting>>,
}

/// What a check-in has found of one task.
pub struct Sighting {
    pub outlook: Outlook,
    /// When it was asked for and when it came, on this host's clock.
    pub call: RangeInclusive<Micros>,
    pub must_define: bool,
}

impl Roster {
    /// Gives its place.
    pub fn add(&self, presence: Arc<Presence>) -> usize {
        let presences = &mut lock(&self.0).presences;
        presences.push(presence);
        presences.len() - 1
    }

    /// Those that are barred, or those that are not.
    pub fn places(&self, is_barred: bool) -> Vec<usize> {
        let state = lock(&self.0);
        (0..state.presences.len()).filter(|place| state.barred.contains(place) == is_barred).collect()
    }

    pub fn presences(&self, places: &[usize]) -> Vec<Arc<Presence>> {
        let state = lock(&self.0);
        places.iter().map(|&place| state.presences[place].clone()).collect()
    }

    /// The call fails for all tasks of the task's server, as far as anyone knows.
    pub fn bar_server_of(&self, task: &Name, error: &Error, server_of: impl Fn(&Name) -> String) {
        let (server, places) = (server_of(task), self.places(false));
        let presences = self.presences(&places);
        let fellows: Vec<_> = places.iter().zip(presences).filter(|(_, it)| server_of(&it.task) == server).collect();
        let mut state = lock(&self.0);
        for (&place, _) in fellows {
            state.barred.insert(place);
            state.answers.insert(place, Err(error.clone()));
        }
    }

    /// Makes one call, with nothing locked. `now` is this host's clock.
    pub fn check_in(
        &self,
        places: &[usize],
        now: impl Fn() -> Micros,
        call: impl Fn(&[Attendance]) -> Each<TaskState>,
    ) {
        if places.is_empty() {
            return;
        }
        let (presences, before) = (self.presences(places), now());
        let states = call(&presences.iter().map(|presence| presence.attendance()).collect::<Vec<_>>());
        let (after, mut own) = (now(), lock(&self.0));
        for ((&place, presence), state) in places.iter().zip(&presences).zip(states) {
            match state {
                Err(Error::Outage { .. }) => own.barred.insert(place),
                _ => own.barred.remove(&place),
            };
            let sight = |state| Sighting {
                must_define: presence.observe(&state),
                outlook: state.outlook,
                call: before..=after,
            };
            own.answers.insert(place, state.map(sight));
        }
    }

    pub fn has_barred(&self) -> bool {
        !lock(&self.0).barred.is_empty()
    }

    pub fn take_answers(&self) -> BTreeMap<usize, Result<Sighting>> {
        std::mem::take(&mut lock(&self.0).answers)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::schedule::Role;

    /// A task's first letter is its server.
    fn server_of(task: &Name) -> String {
        task.to_string()[..1].into()
    }

    fn roster() -> Roster {
        let roster = Roster::default();
        for task in ["a1", "b1", "a2", "b2"] {
            roster.add(Arc::new(Presence::new(Name::new(task).unwrap(), Role::Ordinary, Micros(1))));
        }
        roster
    }

    fn outage() -> Error {
        Error::Outage { store: "a".into(), cause: "down".into() }
    }

    fn failing(roster: &Roster) -> Vec<(usize, bool)> {
        roster.take_answers().into_iter().map(|(place, answer)| (place, answer.is_err())).collect()
    }

    #[test]
    fn an_outage_bars_the_tasks_of_one_server_until_each_is_reached() {
        let (roster, calls) = (roster(), Cell::new(0));
        roster.bar_server_of(&Name::new("a2").unwrap(), &outage(), server_of);
        assert_eq!((roster.places(true), failing(&roster)), (vec![0, 2], vec![(0, true), (2, true)]));

        let probe = |down: &'static [u8]| {
            roster.check_in(&roster.places(true), Micros::default, |tasks| {
                calls.set(calls.get() + 1);
                tasks
                    .iter()
                    .map(|it| if it.task.bytes() == down { Err(outage()) } else { Ok(TaskState::default()) })
                    .collect()
            })
        };
        probe(b"a2");
        assert_eq!((roster.places(true), failing(&roster)), (vec![2], vec![(0, false), (2, true)]));
        (0..2).for_each(|_| probe(b""));
        assert_eq!((roster.has_barred(), failing(&roster), calls.get()), (false, vec![(2, false)], 2));
    }

    #[test]
    fn a_refusal_bars_nothing() {
        let (roster, refusal) = (roster(), Error::Refused { store: "a".into(), cause: "no".into() });
        roster.check_in(&[0, 1], Micros::default, |_| vec![Err(refusal.clone()), Err(outage())]);
        assert_eq!((roster.places(true), failing(&roster)), (vec![1], vec![(0, true), (1, true)]));
    }
}
