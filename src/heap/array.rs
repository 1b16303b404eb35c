//! The array of a heap, and the moves that carry out a plan.

use super::plan;
use crate::os::memory::{BigVec, OwnMapping, give_back};

/// Indexes are stored in 32 bits.
const MAX_LEN: usize = u32::MAX as usize;

#[derive(Debug, thiserror::Error)]
#[error("There is no room for another entry")]
pub struct Full;

#[derive(Clone)]
pub struct Heap<T, const ARITY: usize> {
    pub(super) entries: BigVec<T>,
}

impl<T, const ARITY: usize> Default for Heap<T, ARITY> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const ARITY: usize> Heap<T, ARITY> {
    pub const fn new() -> Self {
        Self { entries: BigVec::new_in(OwnMapping) }
    }

    /// In storage order: the top is first.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    /// The index of the entry that was last reported at `reported`. O(log n), and usually O(1).
    #[inline]
    pub fn locate(&self, reported: usize, is_it: impl Fn(&T) -> bool) -> usize {
        let mut at = reported;
        while !self.entries.get(at).is_some_and(&is_it) {
            assert!(at > 0, "the entry is not in this heap");
            at = plan::parent::<ARITY>(at);
        }
        at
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
        give_back(&mut self.entries);
        entry
    }

    /// Carries out a [`plan::adjustment`]: the entries between `from` and `to`, its ancestor or
    /// descendant, each move one level towards `from`. O(log n).
    #[inline]
    pub fn shift(&mut self, from: usize, to: usize, mut moved: impl FnMut(&T, usize)) {
        let entries = self.entries.as_mut_slice();
        // Only parents can be computed, so both directions walk up from the deeper end.
        let mut at = from.max(to);
        while at > to {
            let parent = plan::parent::<ARITY>(at);
            entries.swap(at, parent);
            moved(&entries[at], at);
            at = parent;
        }
        while at > from {
            entries.swap(at, from);
            at = plan::parent::<ARITY>(at);
        }
        moved(&entries[to], to);
    }
}
