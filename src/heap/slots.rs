//! Where the items of an [`IdHeap`](super::IdHeap) stay while their entries move.

use std::mem;

use prefetch_index::prefetch_index;

use super::array::Full;
use super::by_rank::Ranked;
use super::id_index::Digest;
use super::key::Rank;
use super::ranked::{Indexes, Place};
use crate::os::memory::{BigVec, HugePages};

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
    /// The entry's index in the heap or, in a free slot, the next free slot.
    index: u32,
}

const NO_SLOT: u32 = u32::MAX;

#[derive(Clone)]
pub struct Slots<T> {
    slots: BigVec<Slot<T>>,
    first_free: u32,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: BigVec::new_in(HugePages), first_free: NO_SLOT }
    }
}

impl<T: Default> Slots<T> {
    /// How many there are, with the free ones.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot<T>>()
    }

    /// Makes room for this many items in all. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self, len: usize) -> Result<(), Full> {
        if len <= self.slots.capacity() {
            return Ok(());
        }
        self.slots.try_reserve(len - self.slots.len()).map_err(|_| Full)
    }

    #[inline]
    pub fn insert(&mut self, item: T) -> u32 {
        let Some(free) = self.slots.get_mut(self.first_free as usize) else {
            self.slots.push(Slot { item, index: 0 });
            return self.slots.len() as u32 - 1;
        };
        free.item = item;
        mem::replace(&mut self.first_free, free.index)
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) -> T {
        let free = Slot { item: T::default(), index: mem::replace(&mut self.first_free, slot) };
        mem::replace(&mut self.slots[slot as usize], free).item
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
