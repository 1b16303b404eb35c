//! The heap of entries that carry their own order, as one integer.
//!
//! Giving an entry a new rank would mostly be waiting for its part of the array to come from
//! memory. So unless the change affects the top, it only asks for that memory, and is carried out
//! at the start of the next operation. At most one change is put off, so each stays O(log n).

use std::convert::Infallible;
use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::plan::{self, Order};
use super::{Full, Heap};

/// Four children halve the depth, and so the cache misses, for comparisons that cost nothing.
const ARITY: usize = 4;

/// The first entries are used so often that they stay in the cache.
const CACHED: usize = 1024;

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
    fn rank(&self) -> Rank;
    fn set_rank(&mut self, rank: Rank);
}

pub struct RankedHeap<T> {
    heap: Heap<T, ARITY>,
    put_off: Option<(usize, Rank)>,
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

    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        self.heap.reserve()
    }
}

impl<T: Ranked> RankedHeap<T> {
    /// Carries out the change that was put off. Call it before looking up an index to pass in.
    #[inline]
    pub fn settle(&mut self, moved: impl FnMut(&T, usize)) {
        if let Some((index, rank)) = self.put_off.take() {
            self.rerank_now(index, rank, moved);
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
    pub fn rerank(&mut self, index: usize, rank: Rank, moved: impl FnMut(&T, usize)) -> bool {
        assert!(self.put_off.is_none(), "the index may be stale");
        let entries = self.entries();
        if index == 0 || rank.whole() < entries[0].rank().whole() {
            return self.rerank_now(index, rank, moved) == 0;
        }
        prefetch_index(entries, index);
        prefetch_index(entries, plan::parent::<ARITY>(index));
        ByRank(entries).prefetch(plan::below::<ARITY>(index..index + 1));
        self.put_off = Some((index, rank));
        false
    }

    /// O(log n).
    #[inline]
    pub fn take(&mut self, index: usize, moved: impl FnMut(&T, usize)) -> T {
        assert!(self.put_off.is_none(), "the index may be stale");
        let Ok(to) = plan::removal::<ARITY, _>(&mut ByRank(self.entries()), self.entries().len(), index);
        self.heap.remove(index, to, moved)
    }

    fn rerank_now(&mut self, index: usize, rank: Rank, moved: impl FnMut(&T, usize)) -> usize {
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
    fn prefetch(&self, entries: Range<usize>) {
        if (CACHED..self.0.len()).contains(&entries.start) {
            let bytes = entries.len() * size_of::<T>();
            prefetch_index(self.0, entries.end - 1);
            (0..bytes.div_ceil(64))
                .for_each(|line| prefetch_index(self.0, entries.start + (line * 64).div_ceil(size_of::<T>())));
        }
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
