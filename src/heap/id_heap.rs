//! A heap whose items are also found by an id, with no allocation for an item.
//!
//! It has three parts: the heap of ranks, the slots that hold the items, and an index that leads
//! from an id to its slot. An item contains its id, and the owner compares those.
//!
//! No method drops an item, since that may run PHP code. They are handed back.

use std::mem;

use super::array::Full;
use super::id_index::{Digest, IdIndex};
use super::key::Rank;
use super::ranked::RankedHeap;
use super::slots::{Entry, Slots};
use crate::os::memory::{BigVec, OwnMapping};

/// As many as a PHP array can take.
const MAX_LEN: usize = 1 << 30;

/// From this many items on, it can pay to take them by sorting.
const MANY: usize = 256;

/// How many steps of a compaction each removal takes.
const COMPACTION_STEPS: usize = 2048;

/// How many items ahead memory is asked for, when many are taken at once.
const LOOKAHEAD: usize = 16;

/// An item that was found. It is valid until the next insertion or removal.
#[derive(Clone, Copy)]
pub struct Found(u32);

#[derive(Clone, Default)]
pub struct IdHeap<T> {
    heap: RankedHeap<Entry>,
    slots: Slots<T>,
    index: IdIndex,
}

impl<T: Default> IdHeap<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    /// The size of its arrays.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.heap.bytes() + self.slots.bytes() + self.index.bytes()
    }

    /// It makes the digests of ids.
    #[inline]
    pub fn index(&self) -> &IdIndex {
        &self.index
    }

    #[inline]
    pub fn find(&self, id: Digest, is_it: impl Fn(&T) -> bool) -> Option<Found> {
        self.index.find(id, |slot| is_it(self.slots.get(slot))).map(Found)
    }

    #[inline]
    pub fn item(&mut self, Found(slot): Found) -> &mut T {
        self.slots.get_mut(slot)
    }

    /// In no order, and with some default items among them.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut()
    }

    #[inline]
    pub fn rank(&mut self, Found(slot): Found) -> Rank {
        self.heap.get(&slot, &mut self.slots).rank
    }

    #[inline]
    pub fn top(&self) -> Option<(Rank, &T)> {
        self.heap.top().map(|entry| (entry.rank, self.slots.get(entry.slot)))
    }

    /// In the order of leaving. O(n log n).
    pub fn sorted(&mut self) -> impl Iterator<Item = (Rank, &T)> {
        let mut entries = BigVec::new_in(OwnMapping);
        entries.extend_from_slice(self.heap.entries(&mut self.slots));
        entries.sort_unstable_by_key(|entry| entry.rank.whole());
        entries.into_iter().map(|entry| (entry.rank, self.slots.get(entry.slot)))
    }

    /// Makes sure that inserting this id allocates nothing. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self, id: Digest) -> Result<(), Full> {
        if self.len() == MAX_LEN {
            return Err(Full);
        }
        self.heap.reserve()?;
        self.slots.reserve()?;
        self.index.reserve(id, self.len() + 1)
    }

    /// After [`Self::reserve`], for an id that is not here. O(log n).
    #[inline]
    pub fn insert(&mut self, id: Digest, rank: Rank, item: T) {
        let slot = self.slots.insert(item);
        self.index.insert(id, slot);
        self.heap.insert(Entry { rank, slot, id }, &mut self.slots);
    }

    /// O(log n).
    #[inline]
    pub fn rerank(&mut self, Found(slot): Found, rank: Rank) {
        self.heap.rerank(&slot, rank, &mut self.slots);
    }

    /// O(log n).
    #[inline]
    pub fn remove(&mut self, Found(slot): Found) -> T {
        let entry = self.heap.take(&slot, &mut self.slots);
        let item = self.vacate(entry);
        self.shrink();
        item
    }

    /// O(log n).
    #[inline]
    pub fn pop(&mut self) -> Option<(Rank, T)> {
        let entry = self.heap.pop(&mut self.slots)?;
        self.heap.top().inspect(|next| self.prefetch(next));
        let item = self.vacate(entry);
        self.shrink();
        Some((entry.rank, item))
    }

    /// How many ranks are at most `bound`, counting no further than `limit`. O(result).
    pub fn count_until(&mut self, bound: Rank, limit: usize) -> usize {
        self.heap.count_until(bound, limit, &mut self.slots)
    }

    /// Hands over the first `count` items, in order. O(count log n).
    pub fn pop_many(&mut self, count: usize, mut receive: impl FnMut(T)) {
        if count >= MANY && count >= self.len() / 4 {
            return self.pop_by_sorting(count, receive);
        }
        // In batches, so that their slots and buckets come from memory side by side.
        let mut batch = Vec::with_capacity(count.min(LOOKAHEAD));
        for taken in (0..count).step_by(LOOKAHEAD) {
            for _ in taken..count.min(taken + LOOKAHEAD) {
                batch.extend(self.heap.pop(&mut self.slots).inspect(|entry| self.prefetch(entry)));
            }
            batch.drain(..).for_each(|entry| receive(self.vacate(entry)));
            self.shrink();
        }
    }

    fn pop_by_sorting(&mut self, count: usize, mut receive: impl FnMut(T)) {
        let (mut entries, mut slots) = self.take_apart();
        if count < entries.len() {
            entries.select_nth_unstable_by_key(count, |entry| entry.rank.whole());
        }
        let (first, rest) = entries.split_at_mut(count);
        first.sort_unstable_by_key(|entry| entry.rank.whole());
        for (index, entry) in first.iter().enumerate() {
            first.get(index + LOOKAHEAD).inspect(|later| slots.prefetch(later.slot));
            receive(slots.remove(entry.slot));
        }
        self.refill(rest, &mut slots);
    }

    /// Gives back some memory, if there is much to spare. O(1).
    #[inline]
    fn shrink(&mut self) {
        self.index.shrink(self.len());
        if self.slots.needs_compacting(self.len()) {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        for _ in 0..COMPACTION_STEPS {
            self.slots.compact(|slots, from, to| {
                let entry = self.heap.get_mut(&from, slots);
                entry.slot = to;
                self.index.change_slot(entry.id, from, to);
            });
        }
    }

    /// Leaves it empty.
    #[cold]
    fn take_apart(&mut self) -> (BigVec<Entry>, Slots<T>) {
        let Self { heap, mut slots, index } = mem::take(self);
        self.index = index.emptied();
        (heap.into_entries(&mut slots), slots)
    }

    /// Takes over these entries, with their items from the old slots.
    #[cold]
    fn refill(&mut self, entries: &[Entry], old: &mut Slots<T>) {
        for (at, entry) in entries.iter().enumerate() {
            if let Some(later) = entries.get(at + LOOKAHEAD) {
                old.prefetch(later.slot);
                self.index.prefetch(later.id);
            }
            self.index.reserve(entry.id, entries.len()).expect("less memory than was just given up");
            self.insert(entry.id, entry.rank, old.remove(entry.slot));
        }
    }

    /// For an entry that has left the heap.
    #[inline]
    fn vacate(&mut self, entry: Entry) -> T {
        self.index.remove(entry.id, entry.slot);
        self.slots.remove(entry.slot)
    }

    #[inline]
    fn prefetch(&self, entry: &Entry) {
        self.index.prefetch(entry.id);
        self.slots.prefetch(entry.slot);
    }
}
