//! The heap of entries that carry their own order, as one integer.
//!
//! Giving an entry a new rank would mostly be waiting for its part of the array to come from
//! memory. So unless the change affects the top, it only asks for that memory, and is carried out
//! at the start of the next operation. So is the end of a pop from a large heap. At most one change
//! is put off, so each operation stays O(log n).

use std::convert::Infallible;
use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::plan::{self, Order};
use super::{Full, Heap};

/// Four children halve the depth, and so the cache misses, for comparisons that cost nothing.
pub const ARITY: usize = 4;

/// The first entries are used so often that they stay in the cache.
const CACHED: usize = 1024;

/// From this many entries on, the lowest levels are seldom in the cache.
pub(super) const LARGE: usize = 16 * CACHED;

/// Lower comes out first. Ties are broken in the low half, so the ranks in a heap all differ.
/// It is two words because a `u128` would be aligned to 16 bytes, and pad the entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub high: u64,
    pub low: u64,
}

impl Rank {
    /// Compares without a branch, unlike the derived order.
    #[inline]
    fn whole(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }
}

pub trait Ranked {
    /// Tells the entry from all others in its heap.
    fn identity(&self) -> u64;
    fn rank(&self) -> Rank;
    fn set_rank(&mut self, rank: Rank);
}

/// Names an entry, with the index at which it was last reported.
#[derive(Clone, Copy)]
pub struct Place {
    pub identity: u64,
    pub reported: usize,
}

pub struct RankedHeap<T> {
    heap: Heap<T, ARITY>,
    put_off: Option<(Place, Rank)>,
}

impl<T> Default for RankedHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> RankedHeap<T> {
    pub const fn new() -> Self {
        Self { heap: Heap::new(), put_off: None }
    }

    /// The top is always right. The order and ranks of the rest are so after [`Self::settle`].
    #[inline]
    pub fn entries(&self) -> &[T] {
        self.heap.entries()
    }

    pub fn entries_mut(&mut self) -> &mut [T] {
        self.heap.entries_mut()
    }

    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        self.heap.reserve()
    }
}

impl<T: Ranked> RankedHeap<T> {
    /// Carries out the change that was put off. Call it before looking up a [`Place`].
    #[inline]
    pub fn settle(&mut self, moved: impl FnMut(&T, usize)) {
        if let Some((place, rank)) = self.put_off.take() {
            self.rerank_now(place, rank, moved);
        }
    }

    /// O(log n), and O(1) on average.
    #[inline]
    pub fn insert(&mut self, entry: T, mut moved: impl FnMut(&T, usize)) {
        self.settle(&mut moved);
        let index = self.entries().len();
        self.heap.entries.push(entry);
        let Ok(to) = plan::insertion::<ARITY, _>(&mut ByRank(self.entries()), index);
        self.heap.shift(index, to, moved);
    }

    /// Returns whether the entry is now on top. O(log n).
    #[inline]
    pub fn rerank(&mut self, place: Place, rank: Rank, moved: impl FnMut(&T, usize)) -> bool {
        assert!(self.put_off.is_none(), "the place may be stale");
        let (entries, top) = (self.entries(), &self.entries()[0]);
        if top.identity() == place.identity || rank.whole() < top.rank().whole() {
            return self.rerank_now(place, rank, moved) == 0;
        }
        prefetch_index(entries, place.reported);
        prefetch_index(entries, plan::parent::<ARITY>(place.reported));
        prefetch::<T, ARITY>(entries, plan::first_child::<ARITY>(place.reported));
        self.put_off = Some((place, rank));
        false
    }

    #[inline]
    pub fn get(&self, place: Place) -> &T {
        &self.entries()[self.locate(place)]
    }

    /// O(log n).
    #[inline]
    pub fn take(&mut self, place: Place, moved: impl FnMut(&T, usize)) -> T {
        self.take_at(self.locate(place), moved)
    }

    /// O(log n).
    #[inline]
    pub fn pop(&mut self, mut moved: impl FnMut(&T, usize)) -> Option<T> {
        self.settle(&mut moved);
        match self.entries().len() {
            0 => None,
            1..LARGE => Some(self.take_at(0, moved)),
            _ => Some(self.pop_but_for_two_levels(moved)),
        }
    }

    /// The last entry fills the gap two levels above the leaves, and its way on from there is put off.
    #[inline]
    fn pop_but_for_two_levels(&mut self, moved: impl FnMut(&T, usize)) -> T {
        let len = self.entries().len();
        let floor = plan::first_child::<ARITY>(len / ARITY.pow(3));
        let Ok(to) = plan::removal_above::<ARITY, _>(&mut ByRank(self.entries()), len, 0, floor);
        ByRank(self.entries()).prefetch(plan::first_child::<ARITY>(plan::first_child::<ARITY>(to)));
        let last = &self.entries()[len - 1];
        self.put_off = Some((Place { identity: last.identity(), reported: to }, last.rank()));
        self.heap.remove(0, to, moved)
    }

    #[inline]
    fn locate(&self, place: Place) -> usize {
        assert!(self.put_off.is_none(), "the place may be stale");
        self.heap.locate(place.reported, |entry| entry.identity() == place.identity)
    }

    #[inline]
    fn take_at(&mut self, index: usize, moved: impl FnMut(&T, usize)) -> T {
        let Ok(to) = plan::removal::<ARITY, _>(&mut ByRank(self.entries()), self.entries().len(), index);
        self.heap.remove(index, to, moved)
    }

    fn rerank_now(&mut self, place: Place, rank: Rank, moved: impl FnMut(&T, usize)) -> usize {
        let index = self.locate(place);
        self.heap.entries[index].set_rank(rank);
        let Ok(to) = plan::adjustment::<ARITY, _>(&mut ByRank(self.entries()), self.entries().len(), index);
        if to != index {
            self.heap.shift(index, to, moved);
        }
        to
    }
}

struct ByRank<'a, T>(&'a [T]);

impl<T: Ranked> Order for ByRank<'_, T> {
    type Error = Infallible;

    #[inline]
    fn after(&mut self, a: usize, b: usize) -> Result<bool, Infallible> {
        Ok(self.0[a].rank().whole() > self.0[b].rank().whole())
    }

    #[inline]
    fn prefetch(&self, grandchildren: usize) {
        prefetch::<T, { ARITY * ARITY }>(self.0, grandchildren);
    }

    /// Without branches: which sibling wins is a coin toss, and would be mispredicted.
    #[inline(always)]
    fn earliest(&mut self, siblings: Range<usize>) -> Result<usize, Infallible> {
        let first = siblings.start;
        let offset = match &self.0[siblings] {
            [a, b, c, d] => {
                let left = lower((a.rank().whole(), 0), (b.rank().whole(), 1));
                let right = lower((c.rank().whole(), 2), (d.rank().whole(), 3));
                lower(left, right).1
            }
            few => (0..few.len()).min_by_key(|&i| few[i].rank()).unwrap_or(0),
        };
        Ok(first + offset)
    }
}

#[inline]
fn lower(a: (u128, usize), b: (u128, usize)) -> (u128, usize) {
    select_unpredictable(a.0 < b.0, a, b)
}

/// Starts to load `COUNT` entries into the cache.
#[inline]
fn prefetch<T, const COUNT: usize>(entries: &[T], first: usize) {
    const LINE: usize = 64;
    if (CACHED..entries.len()).contains(&first) {
        let in_line = LINE / size_of::<T>();
        (0..=COUNT / in_line).for_each(|step| prefetch_index(entries, first + step * in_line));
    }
}
