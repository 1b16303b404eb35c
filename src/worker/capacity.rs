//! How many children a worker can have, once it has run short of processes, descriptors or memory.

use std::collections::VecDeque;

use crate::store::Micros;
use crate::store::time::MILLISECOND;

/// After so long, what was short may have been freed by some other process.
const PAUSE: Micros = Micros(500 * MILLISECOND.0);

/// A shortage is a new one for the log after so long without any.
const CALM: Micros = Micros::from_seconds(60);

/// Times are on this host's clock.
#[derive(Default)]
pub struct Capacity {
    children: usize,
    /// How many there were at the last shortage.
    ceiling: Option<usize>,
    short_at: Option<Micros>,
    /// The lanes that wait for room.
    queue: VecDeque<usize>,
}

impl Capacity {
    pub fn add_child(&mut self) {
        self.children += 1;
    }

    pub fn remove_child(&mut self) {
        self.children -= 1;
    }

    /// Says whether it is one for the log.
    pub fn run_short(&mut self, now: Micros) -> bool {
        self.ceiling = Some(self.children);
        self.short_at.replace(now).is_none_or(|last| now - last > CALM)
    }

    /// A lane that is refused waits until [`Self::release`] gives it back.
    pub fn admit(&mut self, lane: usize) -> bool {
        let is_admitted = self.room() > 0;
        self.queue.extend((!is_admitted).then_some(lane));
        is_admitted
    }

    /// The lanes that may try again, in the order in which they came.
    pub fn release(&mut self, now: Micros) -> Vec<usize> {
        if self.short_at.is_some_and(|time| !(time..time + PAUSE).contains(&now)) {
            self.ceiling = None;
        }
        self.queue.drain(..self.room().min(self.queue.len())).collect()
    }

    pub fn due(&self) -> Option<Micros> {
        let due = if self.room() > 0 { Micros::MIN } else { self.short_at? + PAUSE };
        (!self.queue.is_empty()).then_some(due)
    }

    fn room(&self) -> usize {
        self.ceiling.map_or(usize::MAX, |ceiling| ceiling.saturating_sub(self.children))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_wait_in_their_order_for_a_child_to_end_or_a_pause() {
        let mut capacity = Capacity::default();
        (0..2).for_each(|_| capacity.add_child());
        capacity.run_short(Micros::ZERO);
        assert_eq!([7, 3, 5].map(|lane| capacity.admit(lane)), [false; 3]);
        assert_eq!((capacity.release(Micros(1)), capacity.due()), (vec![], Some(PAUSE)));
        capacity.remove_child();
        assert_eq!((capacity.release(Micros(2)), capacity.admit(7)), (vec![7], true));
        capacity.add_child();
        assert_eq!((capacity.release(PAUSE), capacity.due()), (vec![3, 5], None));
    }

    #[test]
    fn a_shortage_is_logged_once_however_long_it_lasts() {
        let mut capacity = Capacity::default();
        let logged = [0, 1, 50, 100, 200].map(|second| capacity.run_short(Micros::from_seconds(second)));
        assert_eq!(logged, [true, false, false, false, true]);
    }
}
