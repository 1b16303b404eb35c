//! One array of a [`HashTable`](super::hash_table::HashTable): open addressing with linear probing.
//!
//! A bucket keeps the hash beside the slot, so resizing and removing never look at an id. And a
//! hash's first bucket can be prefetched, which the usual hash tables don't offer.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::array::Full;
use crate::os::memory::{BigVec, OwnMapping};

#[derive(Clone, Copy)]
pub struct Bucket {
    pub hash: u32,
    pub slot: u32,
}

impl Bucket {
    const EMPTY: Self = Self { hash: 0, slot: u32::MAX };

    #[inline]
    fn is_empty(self) -> bool {
        self.slot == Self::EMPTY.slot
    }
}

/// Invariant: no empty bucket lies between an entry's first bucket and the one that it is in.
#[derive(Clone)]
pub struct Buckets {
    /// Those past its end count as empty. So a probe never wraps around, and the array is filled as it is needed.
    array: BigVec<Bucket>,
    /// How many can be the first of a hash.
    size: usize,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { array: BigVec::new_in(OwnMapping), size: 0 }
    }
}

impl Buckets {
    pub fn with_capacity(capacity: usize) -> Result<Self, Full> {
        let mut array = BigVec::new_in(OwnMapping);
        array.try_reserve_exact(capacity).map_err(|_| Full)?;
        // The rest takes the entries that are pushed past the last first bucket.
        Ok(Self { array, size: capacity - (capacity / 4).min(128) })
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.array.capacity()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// By the high bits, so that a resize reads and writes its buckets in order.
    #[inline]
    pub fn first(&self, hash: u32) -> usize {
        (hash as usize * self.size) >> u32::BITS
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch_index(&self.array, self.first(hash));
    }

    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let mut probed = self.array.get(self.first(hash)..)?.iter().take_while(|bucket| !bucket.is_empty());
        probed.find(|bucket| bucket.hash == hash && is_it(bucket.slot)).map(|bucket| bucket.slot)
    }

    #[inline]
    pub fn insert(&mut self, bucket: Bucket) {
        let at = self.next_empty(self.first(bucket.hash));
        self.fill_to(at + 1);
        self.array[at] = bucket;
    }

    /// For an entry that is here.
    pub fn change_slot(&mut self, bucket: Bucket, slot: u32) {
        let at = self.locate(bucket);
        self.array[at].slot = slot;
    }

    /// For an entry that is here. Later entries move back, so no tombstone is left.
    #[inline]
    pub fn remove(&mut self, bucket: Bucket) {
        let mut gap = self.locate(bucket);
        for at in gap + 1..self.array.len() {
            let later = self.array[at];
            if later.is_empty() {
                break;
            }
            if self.first(later.hash) <= gap {
                (self.array[gap], gap) = (later, at);
            }
        }
        self.array[gap] = Bucket::EMPTY;
    }

    /// No entry whose first bucket is before the result lies at or after it.
    #[inline]
    pub fn next_empty(&self, from: usize) -> usize {
        from + self.array.get(from..).unwrap_or_default().iter().take_while(|bucket| !bucket.is_empty()).count()
    }

    /// Takes over the entries in a range of another array's buckets.
    pub fn copy_from(&mut self, other: &Self, range: Range<usize>) {
        self.fill_to((range.end * self.size / other.size.max(1)).min(self.size));
        let buckets = other.array.get(range.start..range.end.min(other.array.len())).unwrap_or_default();
        buckets.iter().filter(|bucket| !bucket.is_empty()).for_each(|&bucket| self.insert(bucket));
    }

    #[inline]
    fn locate(&self, Bucket { hash, slot }: Bucket) -> usize {
        let first = self.first(hash);
        first + self.array[first..].iter().position(|bucket| bucket.slot == slot).expect("an entry that is here")
    }

    #[inline]
    fn fill_to(&mut self, len: usize) {
        if len > self.array.len() {
            self.array.resize(len, Bucket::EMPTY);
        }
    }
}
