//! The heap of entries that carry their own order, as one integer.
//!
//! Giving an entry a new rank would mostly be waiting for its part of the array to come from
//! memory. So unless the change affects the top, it only asks for that memory, and is carried out
//! at the start of the next operation. So is the end of a pop from a large heap. At most one change
//! is put off, so each operation stays O(log n). No caller can see this: each method that looks
//! below the top first finishes that change.

use prefetch_index::prefetch_index;

use super::array::{Full, Heap};
use super::by_rank::{ARITY, ByRank, CACHED, Ranked, prefetch};
use super::key::Rank;
use super::plan::{self, Order};
use crate::os::memory::BigVec;

/// From this many entries on, the lowest levels are seldom in the cache.
pub(super) const LARGE: usize = 16 * CACHED;

/// Names an entry, with the index at which it was last reported.
#[derive(Clone, Copy)]
pub struct Place {
    pub identity: u64,
    pub reported: usize,
}

/// Where the owner of a heap keeps the index of each entry.
pub trait Indexes<T> {
    /// What the owner knows an entry by.
    type Name: ?Sized;

    fn record(&mut self, entry: &T, index: usize);
    fn place(&mut self, name: &Self::Name) -> Place;
}

#[derive(Clone)]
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

    #[inline]
    pub fn len(&self) -> usize {
        self.heap.entries().len()
    }

    /// The size of its array.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.heap.entries.capacity() * size_of::<T>()
    }

    #[inline]
    pub fn top(&self) -> Option<&T> {
        self.heap.entries().first()
    }

    /// The top's children, of which one leaves after it. None in a heap that is small enough to stay in the cache.
    #[inline]
    pub fn leaving_soon(&self) -> &[T] {
        if self.len() < CACHED { &[] } else { &self.heap.entries()[1..=ARITY] }
    }

    /// All entries, for uses that depend on neither their order nor their ranks.
    #[inline]
    pub fn unordered(&self) -> &[T] {
        self.heap.entries()
    }

    /// As [`Self::unordered`]. Ranks and identities must stay as they are.
    pub fn unordered_mut(&mut self) -> &mut [T] {
        self.heap.entries_mut()
    }

    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        self.heap.reserve()
    }
}

impl<T: Ranked> RankedHeap<T> {
    /// In storage order.
    #[inline]
    pub fn entries(&mut self, indexes: &mut impl Indexes<T>) -> &[T] {
        self.finish_put_off(indexes);
        self.heap.entries()
    }

    /// In storage order.
    pub fn into_entries(mut self, indexes: &mut impl Indexes<T>) -> BigVec<T> {
        self.finish_put_off(indexes);
        self.heap.entries
    }

    /// How many ranks are at most `bound`, counting no further than `limit`. O(result).
    pub fn count_until(&mut self, bound: Rank, limit: usize, indexes: &mut impl Indexes<T>) -> usize {
        count_below(self.entries(indexes), 0, bound, limit)
    }

    /// O(log n), and O(1) on average.
    #[inline]
    pub fn insert(&mut self, entry: T, indexes: &mut impl Indexes<T>) {
        self.finish_put_off(indexes);
        let index = self.len();
        self.heap.entries.push(entry);
        let Ok(to) = plan::insertion::<ARITY, _>(&mut self.by_rank(), index);
        self.heap.shift(index, to, |entry, index| indexes.record(entry, index));
    }

    /// Returns whether the entry is now on top. O(log n).
    #[inline]
    pub fn rerank<I: Indexes<T>>(&mut self, name: &I::Name, rank: Rank, indexes: &mut I) -> bool {
        let place = self.place(name, indexes);
        let (entries, top) = (self.heap.entries(), &self.heap.entries()[0]);
        if top.identity() == place.identity || rank.whole() < top.rank().whole() {
            return self.rerank_now(place, rank, indexes) == 0;
        }
        prefetch_index(entries, place.reported);
        prefetch_index(entries, plan::parent::<ARITY>(place.reported));
        prefetch::<T, ARITY>(entries, plan::first_child::<ARITY>(place.reported));
        self.put_off = Some((place, rank));
        false
    }

    #[inline]
    pub fn get<I: Indexes<T>>(&mut self, name: &I::Name, indexes: &mut I) -> &T {
        let place = self.place(name, indexes);
        &self.heap.entries()[self.locate(place)]
    }

    /// The entry's rank must stay as it is.
    pub fn get_mut<I: Indexes<T>>(&mut self, name: &I::Name, indexes: &mut I) -> &mut T {
        let place = self.place(name, indexes);
        let index = self.locate(place);
        &mut self.heap.entries[index]
    }

    /// O(log n).
    #[inline]
    pub fn take<I: Indexes<T>>(&mut self, name: &I::Name, indexes: &mut I) -> T {
        let place = self.place(name, indexes);
        self.take_at(self.locate(place), indexes)
    }

    /// O(log n).
    #[inline]
    pub fn pop(&mut self, indexes: &mut impl Indexes<T>) -> Option<T> {
        self.finish_put_off(indexes);
        match self.len() {
            0 => None,
            1..LARGE => Some(self.take_at(0, indexes)),
            _ => Some(self.pop_but_for_two_levels(indexes)),
        }
    }

    /// The last entry fills the gap two levels above the leaves, and its way on from there is put off.
    #[inline]
    fn pop_but_for_two_levels(&mut self, indexes: &mut impl Indexes<T>) -> T {
        let len = self.len();
        let floor = plan::first_child::<ARITY>(len / ARITY.pow(3));
        let Ok(to) = plan::removal_above::<ARITY, _>(&mut self.by_rank(), len, 0, floor);
        self.by_rank().prefetch(plan::first_child::<ARITY>(plan::first_child::<ARITY>(to)));
        let last = &self.heap.entries()[len - 1];
        self.put_off = Some((Place { identity: last.identity(), reported: to }, last.rank()));
        self.heap.remove(0, to, |entry, index| indexes.record(entry, index))
    }

    #[inline]
    fn finish_put_off(&mut self, indexes: &mut impl Indexes<T>) {
        if let Some((place, rank)) = self.put_off.take() {
            self.rerank_now(place, rank, indexes);
        }
    }

    /// The change that was put off may give the entry a new index, so it comes first.
    #[inline]
    fn place<I: Indexes<T>>(&mut self, name: &I::Name, indexes: &mut I) -> Place {
        self.finish_put_off(indexes);
        indexes.place(name)
    }

    #[inline]
    fn locate(&self, place: Place) -> usize {
        self.heap.locate(place.reported, |entry| entry.identity() == place.identity)
    }

    #[inline]
    fn take_at(&mut self, index: usize, indexes: &mut impl Indexes<T>) -> T {
        let Ok(to) = plan::removal::<ARITY, _>(&mut self.by_rank(), self.len(), index);
        self.heap.remove(index, to, |entry, index| indexes.record(entry, index))
    }

    fn rerank_now(&mut self, place: Place, rank: Rank, indexes: &mut impl Indexes<T>) -> usize {
        let index = self.locate(place);
        self.heap.entries[index].set_rank(rank);
        let Ok(to) = plan::adjustment::<ARITY, _>(&mut self.by_rank(), self.len(), index);
        if to != index {
            self.heap.shift(index, to, |entry, index| indexes.record(entry, index));
        }
        to
    }

    #[inline]
    fn by_rank(&self) -> ByRank<'_, T> {
        ByRank(self.heap.entries())
    }
}

/// Counts the entry at `index` and its descendants.
fn count_below<T: Ranked>(entries: &[T], index: usize, bound: Rank, limit: usize) -> usize {
    if limit == 0 || entries.get(index).is_none_or(|entry| entry.rank().whole() > bound.whole()) {
        return 0;
    }
    let first = plan::first_child::<ARITY>(index);
    (first..entries.len().min(first + ARITY))
        .fold(1, |count, child| count + count_below(entries, child, bound, limit - count))
}
