//! The heap of entries that carry their own order, as one integer.

use std::convert::Infallible;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::Heap;
use super::plan::{self, Order};

/// Four children halve the depth, and so the cache misses, for comparisons that cost nothing.
const ARITY: usize = 4;

/// Lower comes out first. Ties are broken in the low bits, so the ranks in a heap all differ.
pub type Rank = u128;

pub trait Ranked {
    fn rank(&self) -> Rank;
}

pub type RankedHeap<T> = Heap<T, ARITY>;

impl<T: Ranked> RankedHeap<T> {
    /// O(log n), and O(1) on average.
    #[inline]
    pub fn insert(&mut self, entry: T, moved: impl FnMut(&T, usize)) {
        let index = self.entries.len();
        self.entries.push(entry);
        let Ok(to) = plan::insertion::<ARITY, _>(&mut ByRank(&self.entries), index);
        self.shift(index, to, moved);
    }

    /// Lets `change` give the entry at `index` a new rank, and returns its new index. O(log n).
    #[inline]
    pub fn rerank(&mut self, index: usize, change: impl FnOnce(&mut T), moved: impl FnMut(&T, usize)) -> usize {
        change(&mut self.entries[index]);
        let len = self.entries.len();
        let Ok(to) = plan::adjustment::<ARITY, _>(&mut ByRank(&self.entries), len, index);
        if to != index {
            self.shift(index, to, moved);
        }
        to
    }

    /// O(log n).
    #[inline]
    pub fn take(&mut self, index: usize, moved: impl FnMut(&T, usize)) -> T {
        let len = self.entries.len();
        let Ok(to) = plan::removal::<ARITY, _>(&mut ByRank(&self.entries), len, index);
        self.remove(index, to, moved)
    }
}

struct ByRank<'a, T>(&'a [T]);

impl<T: Ranked> Order for ByRank<'_, T> {
    type Error = Infallible;

    #[inline]
    fn after(&mut self, a: usize, b: usize) -> Result<bool, Infallible> {
        Ok(self.0[a].rank() > self.0[b].rank())
    }

    /// Without branches: which sibling wins is a coin toss, and would be mispredicted.
    #[inline]
    fn earliest(&mut self, siblings: Range<usize>) -> Result<usize, Infallible> {
        let first = siblings.start;
        let offset = match &self.0[siblings] {
            [a, b, c, d] => {
                let left = lower((a.rank(), 0), (b.rank(), 1));
                let right = lower((c.rank(), 2), (d.rank(), 3));
                lower(left, right).1
            }
            few => (0..few.len()).min_by_key(|&i| few[i].rank()).unwrap_or(0),
        };
        Ok(first + offset)
    }
}

#[inline]
fn lower(a: (Rank, usize), b: (Rank, usize)) -> (Rank, usize) {
    select_unpredictable(a.0 < b.0, a, b)
}
