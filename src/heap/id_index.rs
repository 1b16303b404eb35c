//! Finds the slot of an id.
//!
//! Ids are often row or vertex numbers, which count up from zero. Those that are small beside the
//! number of entries are looked up in a plain array, which is a quarter of a hash table's size and
//! is often read in order. All others go to the hash table.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::RandomState;
use prefetch_index::prefetch_index;

use super::array::Full;
use super::hash_table::HashTable;
use crate::os::memory::{BigVec, OwnMapping, give_back};

/// The array takes an id below this many times the number of entries.
const SPARSENESS: usize = 8;

/// The array grows or shrinks by at most this many ids in one call.
const STEP: usize = 4096;

/// With fewer ids, shrinking the array would free too little to be worth it.
const KEPT_IDS: usize = 2048;

const NO_SLOT: u32 = u32::MAX;

/// Stands for an id: a small one as it is, and any other by its hash with the top bit set.
#[derive(Clone, Copy)]
pub struct Digest(u32);

impl Digest {
    const HASHED: u32 = 1 << 31;

    #[inline]
    fn of_hash(hash: u64) -> Self {
        Self(hash as u32 | Self::HASHED)
    }

    /// Where it is in the array. For a hash, that is past the end.
    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct IdIndex {
    /// It never reaches [`Digest::HASHED`]. An id within it is in the table if it came before the array grew.
    small: BigVec<u32>,
    table: HashTable,
    /// Seeded at random, so that nobody can choose ids that collide.
    hasher: RandomState,
}

impl Default for IdIndex {
    fn default() -> Self {
        Self { small: BigVec::new_in(OwnMapping), table: HashTable::default(), hasher: RandomState::default() }
    }
}

impl IdIndex {
    /// An empty one, for which the same digests hold.
    pub fn emptied(self) -> Self {
        Self { hasher: self.hasher, ..Self::default() }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.small.capacity() * size_of::<u32>() + self.table.bytes()
    }

    #[inline]
    pub fn digest_int(&self, id: i64) -> Digest {
        match u32::try_from(id) {
            Ok(small) if small < Digest::HASHED => Digest(small),
            _ => Digest::of_hash(self.hasher.hash_one(id)),
        }
    }

    #[inline]
    pub fn digest_bytes(&self, id: &[u8]) -> Digest {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(id);
        Digest::of_hash(hasher.finish())
    }

    #[inline]
    pub fn find(&self, id: Digest, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        match self.small.get(id.index()) {
            Some(&slot) if slot != NO_SLOT => Some(slot),
            _ if self.table.is_empty() => None,
            _ => self.table.find(self.hash(id), is_it),
        }
    }

    /// Makes room for this id, as one of `len` entries. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self, id: Digest, len: usize) -> Result<(), Full> {
        if id.index() < self.small.len() {
            return Ok(());
        }
        if id.index() < (len * SPARSENESS).min(Digest::HASHED as usize) {
            let more = (id.index() + 1 - self.small.len()).min(STEP);
            self.small.try_reserve(more).map_err(|_| Full)?;
            self.small.resize(self.small.len() + more, NO_SLOT);
        }
        if id.index() < self.small.len() { Ok(()) } else { self.table.reserve() }
    }

    /// Gives back some memory, if it has much more than `len` entries need. O(1).
    #[inline]
    pub fn shrink(&mut self, len: usize) {
        self.table.shrink();
        if self.small.len() > KEPT_IDS + len * SPARSENESS * 4 {
            self.shorten_array();
        }
    }

    /// The ids at its end go to the hash table.
    #[cold]
    fn shorten_array(&mut self) {
        for id in (0..self.small.len()).rev().take(STEP.min(self.small.len() / 2)) {
            if self.small[id] != NO_SLOT {
                let Ok(()) = self.table.reserve() else { return };
                self.table.insert(self.hash(Digest(id as u32)), self.small[id]);
            }
            self.small.pop();
        }
        give_back(&mut self.small);
    }

    /// After [`Self::reserve`].
    #[inline]
    pub fn insert(&mut self, id: Digest, slot: u32) {
        match self.small.get_mut(id.index()) {
            Some(place) => *place = slot,
            None => self.table.insert(self.hash(id), slot),
        }
    }

    /// For an id that is here.
    pub fn change_slot(&mut self, id: Digest, from: u32, to: u32) {
        match self.small.get_mut(id.index()) {
            Some(place) if *place == from => *place = to,
            _ => self.table.change_slot(self.hash(id), from, to),
        }
    }

    /// For an id that is here.
    #[inline]
    pub fn remove(&mut self, id: Digest, slot: u32) {
        match self.small.get_mut(id.index()) {
            Some(place) if self.table.is_empty() || *place == slot => *place = NO_SLOT,
            _ => self.table.remove(self.hash(id), slot),
        }
    }

    #[inline]
    pub fn prefetch(&self, id: Digest) {
        if id.index() < self.small.len() {
            prefetch_index(&self.small, id.index());
        } else {
            self.table.prefetch(self.hash(id));
        }
    }

    #[inline]
    fn hash(&self, Digest(digest): Digest) -> u32 {
        if digest < Digest::HASHED { self.hasher.hash_one(digest) as u32 } else { digest << 1 }
    }
}
