//! Finds the slot of an id by its hash: open addressing with linear probing.
//!
//! A bucket keeps the hash beside the slot, so resizing and removing never look at an id. And a
//! hash's first bucket can be prefetched, which the usual hash tables don't offer.

use std::mem;

use prefetch_index::prefetch_index;

use super::array::Full;
use crate::os::memory::{BigVec, HugePages};

const MIN_BUCKETS: usize = 16;

#[derive(Clone, Copy)]
struct Bucket {
    hash: u32,
    slot: u32,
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
pub struct HashTable {
    /// None, or a power of two.
    buckets: BigVec<Bucket>,
    len: usize,
}

impl Default for HashTable {
    fn default() -> Self {
        Self { buckets: BigVec::new_in(HugePages), len: 0 }
    }
}

impl HashTable {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.buckets.capacity() * size_of::<Bucket>()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes room for one more entry. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        // Fuller than half, probes get long enough to show.
        if self.len * 2 < self.buckets.len() { Ok(()) } else { self.grow() }
    }

    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.first(hash);
        loop {
            let bucket = self.buckets.get(at).filter(|bucket| !bucket.is_empty())?;
            if bucket.hash == hash && is_it(bucket.slot) {
                return Some(bucket.slot);
            }
            at = self.next(at);
        }
    }

    /// After [`Self::reserve`].
    #[inline]
    pub fn insert(&mut self, hash: u32, slot: u32) {
        self.place(Bucket { hash, slot });
        self.len += 1;
    }

    /// For an entry that is in the table. Later entries move back, so no tombstone is left.
    #[inline]
    pub fn remove(&mut self, hash: u32, slot: u32) {
        let mut gap = self.first(hash);
        while self.buckets[gap].slot != slot {
            gap = self.next(gap);
        }
        let mut at = self.next(gap);
        while !self.buckets[at].is_empty() {
            let distance_from = |start: usize| at.wrapping_sub(start) & (self.buckets.len() - 1);
            if distance_from(self.first(self.buckets[at].hash)) >= distance_from(gap) {
                self.buckets[gap] = self.buckets[at];
                gap = at;
            }
            at = self.next(at);
        }
        self.buckets[gap] = Bucket::EMPTY;
        self.len -= 1;
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch_index(&self.buckets, self.first(hash));
    }

    /// By the high bits, so that a resize reads and writes its buckets in order.
    #[inline]
    fn first(&self, hash: u32) -> usize {
        (hash as usize * self.buckets.len()) >> u32::BITS
    }

    #[inline]
    fn next(&self, at: usize) -> usize {
        (at + 1) & (self.buckets.len() - 1)
    }

    #[inline]
    fn place(&mut self, bucket: Bucket) {
        let mut at = self.first(bucket.hash);
        while !self.buckets[at].is_empty() {
            at = self.next(at);
        }
        self.buckets[at] = bucket;
    }

    /// Doubles in place, since getting fresh memory is most of the pause. Going down from the last
    /// bucket, nearly every entry moves up among those that are done. The few others wait until the end.
    #[cold]
    fn grow(&mut self) -> Result<(), Full> {
        let old_size = self.buckets.len();
        self.buckets.try_reserve_exact(old_size.max(MIN_BUCKETS)).map_err(|_| Full)?;
        self.buckets.resize((old_size * 2).max(MIN_BUCKETS), Bucket::EMPTY);
        let mut waiting = Vec::new();
        for at in (0..old_size).rev() {
            let bucket = mem::replace(&mut self.buckets[at], Bucket::EMPTY);
            if bucket.is_empty() {
                continue;
            }
            let first = self.first(bucket.hash);
            match self.buckets[first..].iter_mut().find(|it| it.is_empty()) {
                Some(free) if first >= at => *free = bucket,
                _ => waiting.push(bucket),
            }
        }
        waiting.into_iter().for_each(|bucket| self.place(bucket));
        Ok(())
    }
}
