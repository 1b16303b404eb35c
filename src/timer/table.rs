//! Values by id, in one memory access, each with its index in a heap.
//!
//! An id's low bits name its slot. Nothing collides, because the table hands out the ids, and passes
//! over those whose slot is taken. It grows and shrinks at its end, a few slots at a time, as in
//! linear hashing: a new slot takes over half the ids of an older one, and gives them back when it
//! goes. Only that can bring two ids to one slot; the second then becomes a stray, kept in a tree.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::mem;
use std::num::NonZeroU64;

use prefetch_index::prefetch_index;

use crate::heap::{BigVec, Full, OwnMapping, give_back};

pub type Id = NonZeroU64;

/// How many slots are added or taken away at once.
const STEP: usize = 64;

/// The index in a free slot.
const FREE: u32 = u32::MAX;

pub struct Table<T> {
    slots: BigVec<Option<(Id, T)>>,
    /// One for each slot. They change far more often than the values, and apart they fit the cache.
    indexes: BigVec<u32>,
    /// By their ids with the bits reversed, so that the strays of one slot are neighbours.
    strays: BTreeMap<u64, Stray<T>>,
    /// The bits that the number of a slot can have.
    mask: usize,
    len: usize,
    last_id: u64,
}

struct Stray<T> {
    id: Id,
    value: T,
    index: u32,
}

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self {
            slots: BigVec::new_in(OwnMapping),
            indexes: BigVec::new_in(OwnMapping),
            strays: BTreeMap::new(),
            mask: 0,
            len: 0,
            last_id: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes sure that the next insertion allocates nothing. O(1).
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Full> {
        // With a sixteenth of the slots free, an insertion passes over few ids on average.
        if self.len >= self.slots.len() / 16 * 15 { self.grow() } else { Ok(()) }
    }

    /// After [`Self::reserve`]. Ids only rise.
    #[inline]
    pub fn insert(&mut self, value: T) -> Id {
        let slot = self.pass_to_free_slot();
        let id = Id::new(self.last_id).expect("ids start at 1");
        (self.slots[slot], self.indexes[slot]) = (Some((id, value)), 0);
        self.len += 1;
        id
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        match self.slots.get(self.slot(id.get())) {
            Some(Some((found, value))) if *found == id => Some(value),
            _ => self.strays.get(&id.get().reverse_bits()).map(|stray| &stray.value),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let slot = self.slot(id.get());
        match self.slots.get_mut(slot) {
            Some(Some((found, value))) if *found == id => Some(value),
            _ => self.strays.get_mut(&id.get().reverse_bits()).map(|stray| &mut stray.value),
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
        &mut self.strays.get_mut(&id.get().reverse_bits()).expect("an id that is in the table").index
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
        let value = match self.slots.get_mut(slot)?.take_if(|(found, _)| *found == id) {
            Some((_, value)) => {
                self.indexes[slot] = FREE;
                value
            }
            None => self.strays.remove(&id.get().reverse_bits())?.value,
        };
        self.len -= 1;
        if self.slots.len() > 4 * STEP + self.len * 32 {
            self.shrink();
        }
        Some(value)
    }

    /// Hands over all values. Their ids stay used.
    pub fn take(&mut self) -> Self {
        mem::replace(self, Self { last_id: self.last_id, ..Self::new() })
    }

    /// In rising order.
    pub fn ids(&self) -> Vec<Id> {
        let in_slots = self.slots.iter().flatten().map(|(id, _)| *id);
        let mut ids: Vec<Id> = in_slots.chain(self.strays.values().map(|stray| stray.id)).collect();
        ids.sort();
        ids
    }

    #[inline]
    fn slot(&self, id: u64) -> usize {
        let slot = id as usize & self.mask;
        select_unpredictable(slot < self.slots.len(), slot, slot & (self.mask >> 1))
    }

    /// Advances the last id to the next one whose slot is free.
    #[inline]
    fn pass_to_free_slot(&mut self) -> usize {
        self.last_id += 1;
        loop {
            // Up to here, ids that follow each other have slots that do.
            let (slot, half) = (self.slot(self.last_id), self.mask / 2 + 1);
            let run = &self.indexes[slot..if slot < half { half } else { self.indexes.len() }];
            let free = run.iter().position(|&index| index == FREE);
            self.last_id += free.unwrap_or(run.len()) as u64;
            if let Some(free) = free {
                return slot + free;
            }
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Full> {
        self.slots.try_reserve(STEP).and(self.indexes.try_reserve(STEP)).map_err(|_| Full)?;
        let new_slots = self.slots.len()..self.slots.len() + STEP;
        self.slots.resize_with(new_slots.end, || None);
        self.indexes.resize(new_slots.end, FREE);
        self.mask = new_slots.end.next_power_of_two() - 1;
        // No id is below the number of its slot.
        for new in new_slots.start..new_slots.end.min(self.last_id as usize + 1) {
            let (old, mask) = (new & (self.mask >> 1), self.mask);
            if let Some(moved) = self.slots[old].take_if(|(id, _)| id.get() as usize & mask == new) {
                (self.slots[new], self.indexes[new]) = (Some(moved), mem::replace(&mut self.indexes[old], FREE));
            }
            if !self.strays.is_empty() {
                self.take_in_stray(old);
                self.take_in_stray(new);
            }
        }
        Ok(())
    }

    /// For a slot that has just been split, or split off.
    fn take_in_stray(&mut self, slot: usize) {
        let first = (slot as u64).reverse_bits();
        let keys = first..=first | (!self.mask as u64).reverse_bits();
        let key = self.strays.range(keys).next().map(|(&key, _)| key).filter(|_| self.indexes[slot] == FREE);
        if let Some(Stray { id, value, index }) = key.and_then(|key| self.strays.remove(&key)) {
            (self.slots[slot], self.indexes[slot]) = (Some((id, value)), index);
        }
    }

    #[cold]
    fn shrink(&mut self) {
        let half = self.mask >> 1;
        for gone in (0..self.slots.len()).rev().take(STEP) {
            let (Some(Some((id, value))), Some(index)) = (self.slots.pop(), self.indexes.pop()) else { continue };
            match &mut self.slots[gone & half] {
                free @ None => (*free, self.indexes[gone & half]) = (Some((id, value)), index),
                Some(_) => _ = self.strays.insert(id.get().reverse_bits(), Stray { id, value, index }),
            }
        }
        self.mask = self.slots.len().next_power_of_two() - 1;
        give_back(&mut self.slots);
        give_back(&mut self.indexes);
    }
}
