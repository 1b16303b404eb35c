//! Finds the slot of an id by its hash, and resizes a little at a time.
//!
//! During a resize it has two arrays. Entries move over in the order of their hashes, so a hash
//! alone says which array to look in.

use std::mem;

use super::array::Full;
use super::buckets::{Bucket, Buckets};

const MIN_CAPACITY: usize = 16;

/// With fewer buckets, shrinking would free too little to be worth it.
const KEPT_CAPACITY: usize = 512;

/// How many old buckets each insertion or removal moves over.
const STEP: usize = 4096;

#[derive(Clone, Default)]
pub struct HashTable {
    buckets: Buckets,
    /// Has no size, except during a resize.
    old: Buckets,
    /// The old buckets before this one have moved over.
    moved: usize,
    /// The last insertion waits here, while its bucket comes from memory.
    waiting: Option<Bucket>,
    len: usize,
}

impl HashTable {
    #[inline]
    pub fn bytes(&self) -> usize {
        (self.buckets.capacity() + self.old.capacity()) * size_of::<Bucket>()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes room for one more entry. O(1).
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        if self.is_resizing() {
            self.step();
        // Fuller than half, probes get long enough to show.
        } else if self.len * 2 >= self.buckets.size() {
            self.resize((self.buckets.size().next_power_of_two() * 2).max(MIN_CAPACITY))?;
        }
        Ok(())
    }

    /// Gives back some memory, if it has much to spare. O(1).
    #[inline]
    pub fn shrink(&mut self) {
        if self.is_resizing() {
            self.step();
        } else if self.buckets.size() > KEPT_CAPACITY && self.len < self.buckets.size() / 32 {
            // Without memory for the smaller array, the larger one does as well.
            let _ = self.resize(self.buckets.size().next_power_of_two() / 8);
        }
    }

    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let waiting = self.waiting.filter(|waiting| waiting.hash == hash && is_it(waiting.slot));
        waiting.map(|waiting| waiting.slot).or_else(|| self.home(hash).find(hash, is_it))
    }

    /// After [`Self::reserve`].
    #[inline]
    pub fn insert(&mut self, hash: u32, slot: u32) {
        self.prefetch(hash);
        self.place_waiting();
        self.waiting = Some(Bucket { hash, slot });
        self.len += 1;
    }

    /// For an entry that is in the table.
    pub fn change_slot(&mut self, hash: u32, from: u32, to: u32) {
        self.place_waiting();
        self.home_mut(hash).change_slot(Bucket { hash, slot: from }, to);
    }

    /// For an entry that is in the table.
    #[inline]
    pub fn remove(&mut self, hash: u32, slot: u32) {
        self.place_waiting();
        self.home_mut(hash).remove(Bucket { hash, slot });
        self.len -= 1;
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        self.home(hash).prefetch(hash);
    }

    #[inline]
    fn place_waiting(&mut self) {
        if let Some(bucket) = self.waiting.take() {
            self.home_mut(bucket.hash).insert(bucket);
        }
    }

    #[inline]
    fn is_resizing(&self) -> bool {
        self.old.size() > 0
    }

    #[inline]
    fn is_in_old(&self, hash: u32) -> bool {
        self.is_resizing() && self.old.first(hash) >= self.moved
    }

    #[inline]
    fn home(&self, hash: u32) -> &Buckets {
        if self.is_in_old(hash) { &self.old } else { &self.buckets }
    }

    #[inline]
    fn home_mut(&mut self, hash: u32) -> &mut Buckets {
        if self.is_in_old(hash) { &mut self.old } else { &mut self.buckets }
    }

    #[cold]
    fn resize(&mut self, capacity: usize) -> Result<(), Full> {
        self.old = mem::replace(&mut self.buckets, Buckets::with_capacity(capacity)?);
        self.moved = 0;
        self.step();
        Ok(())
    }

    /// It ends at an empty bucket, so that no probe spans both arrays.
    #[cold]
    fn step(&mut self) {
        let end = self.old.next_empty((self.moved + STEP).min(self.old.size()));
        self.buckets.copy_from(&self.old, self.moved..end);
        self.moved = end;
        if end >= self.old.size() {
            self.old = Buckets::default();
        }
    }
}
