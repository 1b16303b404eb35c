//! The timers that are waiting, in the order in which they are due.
//!
//! Timers run in *rounds*. A round takes only what was due when it began, so a timer that is set
//! for that time or earlier waits in a lane of its own until the next round.
//!
//! No method drops a task: that may run PHP, which may come back here. They are handed back.

pub use super::table::Id;
use super::table::Table;
use super::{Clock, Moment, Now, Wake};
use crate::heap::{Full, Indexes, Place, Rank, Ranked, RankedHeap};
use crate::os::Nanos;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub first: Moment,
    /// A repeat's interval, above zero, or how long a one-shot had to wait.
    pub delay: Nanos,
    pub repeats: bool,
}

pub struct Timer<T> {
    pub task: T,
    pub delay: Nanos,
    pub repeats: bool,
    pub runs: u64,
    /// `None` while a one-shot runs. It still exists then, so that it can be reset.
    lane: Option<Lane>,
}

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Steady,
    Wall,
    SteadyNextRound,
    WallNextRound,
}

impl Lane {
    #[inline]
    fn clock(self) -> Clock {
        match self {
            Self::Steady | Self::SteadyNextRound => Clock::Steady,
            Self::Wall | Self::WallNextRound => Clock::Wall,
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    at: Nanos,
}

impl Ranked for Entry {
    #[inline]
    fn identity(&self) -> u64 {
        self.id.get()
    }

    /// Ids rise, so equal deadlines go in order of creation.
    #[inline]
    fn rank(&self) -> Rank {
        Rank { high: (self.at.0 ^ i64::MIN).cast_unsigned(), low: self.id.get() }
    }

    #[inline]
    fn set_rank(&mut self, rank: Rank) {
        self.at = Nanos(rank.high.cast_signed() ^ i64::MIN);
    }
}

pub struct Queue<T> {
    timers: Table<Timer<T>>,
    lanes: [RankedHeap<Entry>; 4],
    round_began: Now,
    /// The one-shot that [`Self::start_next`] gave out last.
    running: Option<Id>,
}

impl<T> Indexes<Entry> for Table<T> {
    type Name = Id;

    #[inline]
    fn record(&mut self, entry: &Entry, index: usize) {
        *self.index_mut(entry.id) = index as u32;
    }

    #[inline]
    fn place(&mut self, id: &Id) -> Place {
        Place { identity: id.get(), reported: *self.index_mut(*id) as usize }
    }
}

impl<T> Queue<T> {
    pub const fn new() -> Self {
        Self {
            timers: Table::new(),
            lanes: [const { RankedHeap::new() }; 4],
            round_began: Now { steady: Nanos::MIN, wall: Nanos::MIN },
            running: None,
        }
    }

    pub fn len(&self) -> usize {
        self.timers.len()
    }

    pub fn ids(&self) -> Vec<Id> {
        self.timers.ids()
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Timer<T>> {
        self.timers.get(id)
    }

    #[inline]
    pub fn prefetch(&self, id: Id) {
        self.timers.prefetch(id);
    }

    /// `None` also while a one-shot runs.
    pub fn due(&mut self, id: Id) -> Option<Moment> {
        let lane = self.timers.get(id)?.lane?;
        Some(Moment { clock: lane.clock(), at: self.lanes[lane as usize].get(&id, &mut self.timers).at })
    }

    /// Makes room for a timer that is first due then.
    #[inline]
    pub fn reserve(&mut self, first: Moment) -> Result<(), Full> {
        self.lanes[self.lane_for(first) as usize].reserve()?;
        self.timers.reserve()
    }

    /// After [`Self::reserve`]. O(log n).
    #[inline]
    pub fn add(&mut self, task: T, Schedule { first, delay, repeats }: Schedule) -> Id {
        let lane = self.lane_for(first);
        let id = self.timers.insert(Timer { task, delay, repeats, runs: 0, lane: Some(lane) });
        self.lanes[lane as usize].insert(Entry { id, at: first.at }, &mut self.timers);
        id
    }

    /// Returns whether the timer exists. O(log n).
    #[inline]
    pub fn reset(&mut self, id: Id, due: Moment) -> bool {
        self.move_to(id, self.lane_for(due), due.at)
    }

    /// O(log n).
    #[inline]
    pub fn remove(&mut self, id: Id) -> Option<T> {
        if let Some(lane) = self.timers.get(id)?.lane {
            self.leave(id, lane);
        }
        self.timers.remove(id).map(|timer| timer.task)
    }

    /// Returns all tasks, to be dropped.
    pub fn clear(&mut self) -> Table<Timer<T>> {
        self.lanes = [const { RankedHeap::new() }; 4];
        self.timers.take()
    }

    /// When the next timer is due.
    pub fn wake(&self) -> Wake {
        let first = |lane| self.first(lane).map(|entry| entry.at);
        let wake = |steady, wall| Wake { steady: first(steady), wall: first(wall) };
        wake(Lane::Steady, Lane::Wall).or(wake(Lane::SteadyNextRound, Lane::WallNextRound))
    }

    pub fn begin_round(&mut self, now: Now) {
        self.round_began = now;
        for (from, to) in [(Lane::SteadyNextRound, Lane::Steady), (Lane::WallNextRound, Lane::Wall)] {
            while let Some(&Entry { id, at }) = self.lanes[from as usize].entries(&mut self.timers).last() {
                self.move_to(id, to, at);
            }
        }
    }

    /// The round's next timer, and when it was due. A repeat is already set for its next run,
    /// which needs the steady time. A one-shot stays until [`Self::finish`]. O(log n).
    #[inline]
    pub fn start_next(&mut self, steady: impl FnOnce() -> Nanos) -> Option<(Id, Moment, &T)> {
        let (overdue, id, lane, at) = self.most_overdue()?;
        let timer = self.timers.get_mut(id)?;
        timer.runs += 1;
        if timer.repeats {
            let next = next_tick(self.round_began.steady.saturating_add(overdue), timer.delay, steady());
            self.reset(id, Moment::steady(next));
        } else {
            timer.lane = None;
            self.running = Some(id);
            self.lanes[lane as usize].pop(&mut self.timers);
        }
        // The next to start, and the one that will fill a gap, arrive while callbacks run.
        let lane_heap = &self.lanes[lane as usize];
        lane_heap.leaving_soon().iter().for_each(|entry| self.timers.prefetch(entry.id));
        lane_heap.unordered().last().inspect(|last| self.timers.prefetch_index(last.id));
        Some((id, Moment { clock: lane.clock(), at }, &self.timers.get(id)?.task))
    }

    /// Removes the one-shot that was started last, unless it has been reset since.
    #[inline]
    pub fn finish(&mut self) -> Option<T> {
        let id = self.running.take()?;
        self.timers.get(id).filter(|timer| timer.lane.is_none())?;
        self.remove(id)
    }

    /// Of the timers that were due when the round began; the first field is zero or less.
    #[inline]
    fn most_overdue(&self) -> Option<(Nanos, Id, Lane, Nanos)> {
        let due = |lane: Lane| {
            let Entry { id, at } = self.first(lane)?;
            let until = self.round_began.until(Moment { clock: lane.clock(), at });
            (until <= Nanos::ZERO).then_some((until, id, lane, at))
        };
        [due(Lane::Steady), due(Lane::Wall)].into_iter().flatten().min_by_key(|&(until, id, ..)| (until, id))
    }

    #[inline]
    fn leave(&mut self, id: Id, lane: Lane) {
        self.lanes[lane as usize].take(&id, &mut self.timers);
    }

    #[inline]
    fn first(&self, lane: Lane) -> Option<Entry> {
        self.lanes[lane as usize].top().copied()
    }

    #[inline]
    fn lane_for(&self, due: Moment) -> Lane {
        match (due.clock, self.round_began.until(due) > Nanos::ZERO) {
            (Clock::Steady, true) => Lane::Steady,
            (Clock::Wall, true) => Lane::Wall,
            (Clock::Steady, false) => Lane::SteadyNextRound,
            (Clock::Wall, false) => Lane::WallNextRound,
        }
    }

    #[inline]
    fn move_to(&mut self, id: Id, lane: Lane, at: Nanos) -> bool {
        let Some(timer) = self.timers.get_mut(id) else { return false };
        let (from, entry) = (timer.lane.replace(lane), Entry { id, at });
        if from == Some(lane) {
            self.lanes[lane as usize].rerank(&id, entry.rank(), &mut self.timers);
            return true;
        }
        if let Some(from) = from {
            self.leave(id, from);
        }
        self.lanes[lane as usize].insert(entry, &mut self.timers);
        true
    }
}

/// The first time after `now` that is a whole number of intervals after `due`. So a repeat keeps
/// its phase, and skips what it missed in a stall.
fn next_tick(due: Nanos, interval: Nanos, now: Nanos) -> Nanos {
    now.saturating_add(interval - Nanos(now.saturating_sub(due).0.rem_euclid(interval.0)))
}
