//! An indexed d-ary min-heap.
//!
//! Invariant: no entry comes out after any of its children.
//!
//! Every change has two steps. A [`plan`] only compares, and names one destination; it may fail,
//! or never return, with the heap untouched. The methods here then move entries without comparing,
//! and report each new index to `moved`, so that the owner of an entry can find it again in O(1).

mod key;
pub mod plan;
mod ranked;
#[cfg(test)]
mod tests;

pub use key::Key;
pub use ranked::{Rank, Ranked, RankedHeap};

/// Indexes are stored in 32 bits.
pub const MAX_LEN: usize = u32::MAX as usize;

/// Below this capacity, shrinking would free too little to be worth a reallocation.
const KEPT_CAPACITY: usize = 256;

#[derive(Debug, thiserror::Error)]
#[error("There is no room for another entry")]
pub struct Full;

pub struct Heap<T, const ARITY: usize> {
    entries: Vec<T>,
}

impl<T, const ARITY: usize> Default for Heap<T, ARITY> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const ARITY: usize> Heap<T, ARITY> {
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// In storage order: the top is first.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    /// Makes sure that the next push allocates nothing. Amortized O(1).
    pub fn reserve(&mut self) -> Result<(), Full> {
        if self.entries.len() == MAX_LEN {
            return Err(Full);
        }
        self.entries.try_reserve(1).map_err(|_| Full)
    }

    /// Carries out a [`plan::insertion`]. O(log n).
    pub fn push(&mut self, entry: T, to: usize, moved: impl FnMut(&T, usize)) {
        self.entries.push(entry);
        self.shift(self.entries.len() - 1, to, moved);
    }

    /// Carries out a [`plan::removal`]: the last entry fills the gap, and goes to `to`. O(log n).
    pub fn remove(&mut self, index: usize, to: usize, moved: impl FnMut(&T, usize)) -> T {
        let entry = self.entries.swap_remove(index);
        if index < self.entries.len() {
            self.shift(index, to, moved);
        }
        self.shrink();
        entry
    }

    /// Carries out a [`plan::adjustment`]: the entries between `from` and `to`, its ancestor or
    /// descendant, each move one level towards `from`. O(log n).
    #[inline]
    pub fn shift(&mut self, from: usize, to: usize, mut moved: impl FnMut(&T, usize)) {
        let entries = self.entries.as_mut_slice();
        // Only parents can be computed, so both directions walk up from the deeper end.
        let (top, mut at) = (from.min(to), from.max(to));
        while at > top {
            let parent = plan::parent::<ARITY>(at);
            entries.swap(at, if to < from { parent } else { top });
            moved(&entries[at], at);
            at = parent;
        }
        moved(&entries[top], top);
    }

    fn shrink(&mut self) {
        let capacity = self.entries.capacity();
        if capacity > KEPT_CAPACITY && self.entries.len() < capacity / 4 {
            self.entries.shrink_to(capacity / 2);
        }
    }
}
