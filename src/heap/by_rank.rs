//! Compares entries by their ranks, with few branches and few waits for memory.

use std::convert::Infallible;
use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::key::Rank;
use super::plan::Order;

/// Four children halve the depth, and so the cache misses, for comparisons that cost nothing.
pub const ARITY: usize = 4;

/// The first entries are used so often that they stay in the cache.
pub const CACHED: usize = 1024;

pub trait Ranked {
    /// Tells the entry from all others in its heap.
    fn identity(&self) -> u64;
    fn rank(&self) -> Rank;
    fn set_rank(&mut self, rank: Rank);
}

pub struct ByRank<'a, T>(pub &'a [T]);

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
pub fn prefetch<T, const COUNT: usize>(entries: &[T], first: usize) {
    const LINE: usize = 64;
    if (CACHED..entries.len()).contains(&first) {
        let in_line = LINE / size_of::<T>();
        (0..=COUNT / in_line).for_each(|step| prefetch_index(entries, first + step * in_line));
    }
}
