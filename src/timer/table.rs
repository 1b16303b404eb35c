//! Values by id, in one memory access, each with its index in a heap.
//!
//! The value with id `n` is in slot `n mod size`. Nothing collides, because the table hands out the
//! ids, and passes over those whose slot is taken. Only shrinking can bring two ids to one slot;
//! the second then becomes a stray, kept in a tree.

use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroU64;

use prefetch_index::prefetch_index;

use crate::heap::{BigVec, Full, HugePages};

pub type Id = NonZeroU64;

const MIN_SIZE: usize = 64;

pub struct Table<T> {
    /// Ends after the last slot that was ever used, so unused slots cost no memory.
    slots: BigVec<Option<(Id, T)>>,
    /// One for each slot. They change far more often than the values, and apart they fit the cache.
    indexes: BigVec<u32>,
    strays: BTreeMap<Id, (T, u32)>,
    /// A power of two.
    size: usize,
    len: usize,
    last_id: u64,
}

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self {
            slots: BigVec::new_in(HugePages),
            indexes: BigVec::new_in(HugePages),
            strays: BTreeMap::new(),
            size: MIN_SIZE,
            len: 0,
            last_id: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes sure that the next insertion allocates nothing. Amortized O(1).
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        // With an eighth of the slots free, an insertion passes over eight ids at most on average.
        let size = if self.len >= self.size / 8 * 7 { self.size * 2 } else { self.size };
        self.slots.try_reserve_exact(size - self.slots.len()).map_err(|_| Full)?;
        self.indexes.try_reserve_exact(size - self.indexes.len()).map_err(|_| Full)?;
        if size != self.size {
            self.resize(size);
        }
        Ok(())
    }

    /// Ids only rise.
    #[inline]
    pub fn insert(&mut self, value: T) -> Id {
        let id = loop {
            self.last_id += 1;
            if !matches!(self.slots.get(self.slot(self.last_id)), Some(Some(_))) {
                break Id::new(self.last_id).expect("ids start at 1");
            }
        };
        self.len += 1;
        self.place(id, value, 0);
        id
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        match self.slots.get(self.slot(id.get())) {
            Some(Some((found, value))) if *found == id => Some(value),
            _ => self.strays.get(&id).map(|(value, _)| value),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let slot = self.slot(id.get());
        match self.slots.get_mut(slot) {
            Some(Some((found, value))) if *found == id => Some(value),
            _ => self.strays.get_mut(&id).map(|(value, _)| value),
        }
    }

    /// For an id that is in the table.
    #[inline]
    pub fn index_mut(&mut self, id: Id) -> &mut u32 {
        let slot = self.slot(id.get());
        if self.strays.is_empty() || matches!(self.slots.get(slot), Some(Some((found, _))) if *found == id) {
            prefetch_index(&self.indexes, slot);
            return &mut self.indexes[slot];
        }
        &mut self.strays.get_mut(&id).expect("an id that is in the table").1
    }

    /// Starts to load what is kept for an id into the cache.
    #[inline]
    pub fn prefetch(&self, id: Id) {
        let slot = self.slot(id.get());
        // A slot may reach into the cache line in which the next begins.
        prefetch_index(&self.slots, slot);
        prefetch_index(&self.slots, slot + 1);
        self.prefetch_index(id);
    }

    #[inline]
    pub fn prefetch_index(&self, id: Id) {
        prefetch_index(&self.indexes, self.slot(id.get()));
    }

    #[inline]
    pub fn remove(&mut self, id: Id) -> Option<T> {
        let slot = self.slot(id.get());
        let in_slot = self.slots.get_mut(slot).and_then(|slot| slot.take_if(|(found, _)| *found == id));
        let value = in_slot.map(|(_, value)| value).or_else(|| Some(self.strays.remove(&id)?.0))?;
        self.len -= 1;
        if self.size >= MIN_SIZE * 4 && self.len < self.size / 32 {
            self.resize(self.size / 4);
        }
        Some(value)
    }

    /// Hands over all values. Their ids stay used.
    pub fn take(&mut self) -> Self {
        mem::replace(self, Self { last_id: self.last_id, ..Self::new() })
    }

    /// In rising order.
    pub fn ids(&self) -> Vec<Id> {
        let in_slots = self.slots.iter().flatten().map(|(id, _)| id);
        let mut ids: Vec<Id> = in_slots.chain(self.strays.keys()).copied().collect();
        ids.sort();
        ids
    }

    #[inline]
    fn slot(&self, id: u64) -> usize {
        id as usize & (self.size - 1)
    }

    #[inline]
    fn place(&mut self, id: Id, value: T, index: u32) {
        let slot = self.slot(id.get());
        if slot >= self.slots.len() {
            self.slots.resize_with(slot + 1, || None);
            self.indexes.resize(slot + 1, 0);
        }
        match &mut self.slots[slot] {
            free @ None => (*free, self.indexes[slot]) = (Some((id, value)), index),
            Some(_) => _ = self.strays.insert(id, (value, index)),
        }
    }

    #[cold]
    fn resize(&mut self, size: usize) {
        self.size = size;
        for slot in 0..self.slots.len() {
            if let Some((id, value)) = self.slots[slot].take_if(|(id, _)| id.get() as usize & (size - 1) != slot) {
                self.place(id, value, self.indexes[slot]);
            }
        }
        for (id, (value, index)) in mem::take(&mut self.strays) {
            self.place(id, value, index);
        }
        self.slots.truncate(size);
        self.slots.shrink_to(size);
        self.indexes.truncate(size);
        self.indexes.shrink_to(size);
    }
}
