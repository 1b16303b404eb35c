//! Where the items of an [`IdHeap`](super::IdHeap) stay while their entries move.
//!
//! When most slots are free, a *compaction* moves the last items to the first free slots, a few at a time.

use std::mem;

use prefetch_index::prefetch_index;

use super::array::Full;
use super::by_rank::Ranked;
use super::id_index::Digest;
use super::key::Rank;
use super::ranked::{Indexes, Place};
use crate::os::memory::{BigVec, OwnMapping, give_back};

/// What the heap orders. With the digest, it can leave the index without a look at its slot.
#[derive(Clone, Copy)]
pub struct Entry {
    pub rank: Rank,
    pub slot: u32,
    pub id: Digest,
}

impl Ranked for Entry {
    #[inline]
    fn identity(&self) -> u64 {
        self.slot.into()
    }

    #[inline]
    fn rank(&self) -> Rank {
        self.rank
    }

    #[inline]
    fn set_rank(&mut self, rank: Rank) {
        self.rank = rank;
    }
}

#[derive(Clone)]
struct Slot<T> {
    /// The default, in a free slot.
    item: T,
    /// The entry's index in the heap or, in a free slot, [`FREE`] and the next free slot.
    index: u32,
}

impl<T> Slot<T> {
    fn is_free(&self) -> bool {
        self.index & FREE != 0
    }
}

const FREE: u32 = 1 << 31;
const NO_SLOT: u32 = FREE - 1;

/// With fewer slots, a compaction would free too little to be worth it.
const KEPT_SLOTS: usize = 256;

#[derive(Clone)]
pub struct Slots<T> {
    slots: BigVec<Slot<T>>,
    first_free: u32,
    /// How far a compaction has come, or else `NO_SLOT`. Free slots from here on are not in the list.
    compacted: u32,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: BigVec::new_in(OwnMapping), first_free: NO_SLOT, compacted: NO_SLOT }
    }
}

impl<T: Default> Slots<T> {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot<T>>()
    }

    /// Makes room for one more item. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        self.slots.try_reserve(usize::from(self.first_free == NO_SLOT)).map_err(|_| Full)
    }

    #[inline]
    pub fn insert(&mut self, item: T) -> u32 {
        let Some(free) = self.slots.get_mut(self.first_free as usize) else {
            self.slots.push(Slot { item, index: 0 });
            return self.slots.len() as u32 - 1;
        };
        let next = mem::replace(free, Slot { item, index: 0 }).index & !FREE;
        mem::replace(&mut self.first_free, next)
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) -> T {
        let next = if slot < self.compacted { mem::replace(&mut self.first_free, slot) } else { NO_SLOT };
        mem::replace(&mut self.slots[slot as usize], Slot { item: T::default(), index: FREE | next }).item
    }

    /// Whether a compaction is under way. It begins one, if there are far more slots than these `len` items.
    #[inline]
    pub fn needs_compacting(&mut self, len: usize) -> bool {
        if self.compacted == NO_SLOT && self.slots.len() > KEPT_SLOTS.max(len * 16) {
            (self.first_free, self.compacted) = (NO_SLOT, 0);
        }
        self.compacted != NO_SLOT
    }

    /// Takes one step of the compaction. If an item has to move, `relink` is first told from where and to where.
    #[inline]
    pub fn compact(&mut self, relink: impl FnOnce(&mut Self, u32, u32)) {
        let (first, len) = (self.compacted as usize, self.slots.len());
        if first >= len {
            self.compacted = NO_SLOT;
        } else if self.slots[len - 1].is_free() {
            self.slots.pop();
        } else if self.slots[first].is_free() {
            relink(self, len as u32 - 1, first as u32);
            self.slots.swap_remove(first);
        } else {
            self.compacted += 1;
        }
        give_back(&mut self.slots);
    }

    #[inline]
    pub fn get(&self, slot: u32) -> &T {
        &self.slots[slot as usize].item
    }

    #[inline]
    pub fn get_mut(&mut self, slot: u32) -> &mut T {
        &mut self.slots[slot as usize].item
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().map(|slot| &mut slot.item)
    }

    /// A slot may reach into the cache line in which the next begins.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch_index(&self.slots, slot as usize);
        prefetch_index(&self.slots, slot as usize + 1);
    }
}

impl<T> Indexes<Entry> for Slots<T> {
    type Name = u32;

    #[inline]
    fn record(&mut self, entry: &Entry, index: usize) {
        self.slots[entry.slot as usize].index = index as u32;
    }

    #[inline]
    fn place(&mut self, &slot: &u32) -> Place {
        Place { identity: slot.into(), reported: self.slots[slot as usize].index as usize }
    }
}
