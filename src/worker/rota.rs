//! Whose turn is next. A lane that has nothing to do is never looked at.

use std::collections::{BTreeSet, VecDeque};

use crate::store::Micros;

/// Lanes go by their places in the worker. Times are on this host's clock.
#[derive(Default)]
pub struct Rota {
    places: Vec<Place>,
    asleep: BTreeSet<(Micros, usize)>,
    ready: VecDeque<usize>,
}

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Nowhere,
    Asleep(Micros),
    Ready,
}

impl Rota {
    /// Says when the lane next needs a turn. One that is in the queue keeps its place there.
    pub fn set(&mut self, lane: usize, due: Option<Micros>) {
        if self.places.len() <= lane {
            self.places.resize(lane + 1, Place::Nowhere);
        }
        match self.places[lane] {
            Place::Ready => return,
            Place::Asleep(time) => _ = self.asleep.remove(&(time, lane)),
            Place::Nowhere => {}
        }
        self.places[lane] = match due {
            None => Place::Nowhere,
            Some(Micros::MIN) => {
                self.ready.push_back(lane);
                Place::Ready
            }
            Some(time) => {
                self.asleep.insert((time, lane));
                Place::Asleep(time)
            }
        };
    }

    /// Queues the lanes that are due, behind those that are waiting already. Gives the length of the queue.
    pub fn wake(&mut self, now: Micros) -> usize {
        while let Some(&(_, lane)) = self.asleep.first().filter(|(time, _)| *time <= now) {
            self.set(lane, Some(Micros::MIN));
        }
        self.ready.len()
    }

    /// The lane is on the rota again only once it is set.
    pub fn take_turn(&mut self) -> Option<usize> {
        self.ready.pop_front().inspect(|&lane| self.places[lane] = Place::Nowhere)
    }

    pub fn due(&self) -> Option<Micros> {
        if self.ready.is_empty() { self.asleep.first().map(|(time, _)| *time) } else { Some(Micros::MIN) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT_ONCE: Option<Micros> = Some(Micros::MIN);

    fn turns(rota: &mut Rota, now: i64) -> Vec<usize> {
        (0..rota.wake(Micros(now))).filter_map(|_| rota.take_turn()).collect()
    }

    #[test]
    fn only_lanes_that_are_due_get_a_turn_and_the_earliest_comes_first() {
        let mut rota = Rota::default();
        for (lane, time) in [(0, 30), (1, 10), (900, 20), (3, 5), (0, 15)] {
            rota.set(lane, Some(Micros(time)));
        }
        rota.set(3, None);
        assert_eq!((rota.due(), turns(&mut rota, 9)), (Some(Micros(10)), vec![]));
        assert_eq!(turns(&mut rota, 15), [1, 0]);
        assert_eq!((turns(&mut rota, 99), rota.due()), (vec![900], None));
    }

    #[test]
    fn a_lane_that_is_always_due_goes_behind_the_others() {
        let mut rota = Rota::default();
        (0..3).for_each(|lane| rota.set(lane, AT_ONCE));
        let mut turn = || rota.take_turn().inspect(|&lane| rota.set(lane, AT_ONCE));
        assert_eq!([(); 5].map(|()| turn().unwrap()), [0, 1, 2, 0, 1]);
    }

    #[test]
    fn a_lane_in_the_queue_neither_loses_its_place_nor_gets_a_second() {
        let mut rota = Rota::default();
        for (lane, due) in [(0, AT_ONCE), (1, AT_ONCE), (0, AT_ONCE), (1, Some(Micros(50)))] {
            rota.set(lane, due);
        }
        assert_eq!((turns(&mut rota, 0), rota.due()), (vec![0, 1], None));
    }
}
