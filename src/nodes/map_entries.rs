//! The entries of a `PriorityMap`. Nothing here runs PHP code or can end in a fatal error: values
//! that leave are handed back.

use std::mem;

use crate::heap::{Digest, Found, Full, IdHeap, Key, Rank};
use crate::zend::{ArrayKey, Owned, Packed, Value};

#[derive(Clone, Default)]
struct Item {
    id: Packed,
    value: Packed,
}

/// An entry that has left the top.
pub struct Extracted {
    pub id: Value,
    pub priority: Key,
    pub value: Value,
    rank: Rank,
}

#[derive(Clone, Default)]
pub struct Entries {
    heap: IdHeap<Item>,
    highest_first: bool,
    next_sequence: u64,
    /// No integer id here is above this. A database's ids mostly rise, and such a new one needs no search.
    highest_id: i64,
    /// How many values [can cycle](Packed::can_cycle).
    cyclic: usize,
}

impl Entries {
    pub fn new(highest_first: bool) -> Self {
        Self { highest_first, ..Self::default() }
    }

    pub fn is_highest_first(&self) -> bool {
        self.highest_first
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    #[inline]
    pub fn has(&self, id: &ArrayKey) -> bool {
        self.find(id).is_some()
    }

    #[inline]
    pub fn value(&mut self, id: &ArrayKey) -> Option<Value> {
        self.find(id).map(|found| self.heap.item(found).value.get())
    }

    #[inline]
    pub fn priority(&mut self, id: &ArrayKey) -> Option<Key> {
        let rank = self.heap.rank(self.find(id)?);
        Some(priority_of(rank, self.highest_first))
    }

    #[inline]
    pub fn top(&self) -> Option<Value> {
        self.heap.top().map(|(_, item)| item.id.get())
    }

    #[inline]
    pub fn top_priority(&self) -> Option<Key> {
        self.heap.top().map(|(rank, _)| priority_of(rank, self.highest_first))
    }

    /// Copies of each id, priority and value, in the order of leaving.
    pub fn sorted(&mut self) -> impl Iterator<Item = (Value, Key, Value)> {
        let highest_first = self.highest_first;
        self.heap.sorted().map(move |(rank, item)| (item.id.get(), priority_of(rank, highest_first), item.value.get()))
    }

    /// Returns the value that it replaced.
    #[inline]
    pub fn set(&mut self, id: &ArrayKey, priority: Key, value: &Value) -> Result<Option<Packed>, Full> {
        let (digest, rank) = (self.digest(id), self.next_rank(priority));
        let is_new = matches!(*id, ArrayKey::Int(int) if int > self.highest_id);
        let Some(found) = (if is_new { None } else { self.heap.find(digest, |item| id.is(&item.id)) }) else {
            return self.add(id, digest, rank, value).map(|()| None);
        };
        self.heap.rerank(found, rank);
        Ok(Some(self.replace_value(found, value)))
    }

    #[inline]
    pub fn move_to(&mut self, id: &ArrayKey, priority: Key) -> bool {
        let Some(found) = self.find(id) else { return false };
        let rank = self.next_rank(priority);
        self.heap.rerank(found, rank);
        true
    }

    /// Returns the value that it replaced.
    #[inline]
    pub fn set_value(&mut self, id: &ArrayKey, value: &Value) -> Option<Packed> {
        self.find(id).map(|found| self.replace_value(found, value))
    }

    #[inline]
    pub fn remove(&mut self, id: &ArrayKey) -> Option<Packed> {
        let Item { value, .. } = self.heap.remove(self.find(id)?);
        self.cyclic -= usize::from(value.can_cycle());
        Some(value)
    }

    #[inline]
    pub fn extract(&mut self) -> Option<Extracted> {
        let (rank, Item { id, value }) = self.heap.pop()?;
        self.cyclic -= usize::from(value.can_cycle());
        let priority = priority_of(rank, self.highest_first);
        Some(Extracted { id: id.into_value(), priority, value: value.into_value(), rank })
    }

    /// Gives an entry its old place back, unless its id has been set since.
    pub fn put_back(&mut self, entry: &Extracted) -> Result<(), Full> {
        let Some(id) = ArrayKey::of(&entry.id).filter(|id| !self.has(id)) else { return Ok(()) };
        let rank = self.directed(entry.priority.exact_rank(Key::exact_sequence_of(entry.rank)));
        self.add(&id, self.digest(&id), rank, &entry.value)
    }

    /// How many entries leave no later than this priority, up to `limit`.
    pub fn count_until(&mut self, priority: Key, limit: usize) -> usize {
        self.heap.count_until(self.directed(priority.rank(Key::LAST_SEQUENCE)), limit)
    }

    /// Hands over the id and value of the first `count` entries, in order.
    pub fn extract_many(&mut self, count: usize, mut receive: impl FnMut(Value, Value)) {
        self.heap.pop_many(count, |Item { id, value }| {
            self.cyclic -= usize::from(value.can_cycle());
            receive(id.into_value(), value.into_value());
        });
    }

    /// Hands over all entries.
    pub fn take(&mut self) -> impl Sized + use<> {
        self.cyclic = 0;
        mem::take(&mut self.heap)
    }

    pub fn trace<'a>(&'a mut self, owned: &mut Owned<'a>) {
        let values = self.heap.items_mut().map(|item| &mut item.value);
        values.filter(|value| value.can_cycle()).take(self.cyclic).for_each(|value| owned.packed(value));
    }

    #[inline]
    fn add(&mut self, id: &ArrayKey, digest: Digest, rank: Rank, value: &Value) -> Result<(), Full> {
        self.heap.reserve(digest)?;
        if let ArrayKey::Int(int) = *id {
            self.highest_id = self.highest_id.max(int);
        }
        let item = Item { id: Packed::new(id.to_value()), value: Packed::new(value.clone()) };
        self.cyclic += usize::from(item.value.can_cycle());
        self.heap.insert(digest, rank, item);
        Ok(())
    }

    #[inline]
    fn replace_value(&mut self, found: Found, value: &Value) -> Packed {
        let new = Packed::new(value.clone());
        self.cyclic += usize::from(new.can_cycle());
        let old = mem::replace(&mut self.heap.item(found).value, new);
        self.cyclic -= usize::from(old.can_cycle());
        old
    }

    #[inline]
    fn find(&self, id: &ArrayKey) -> Option<Found> {
        self.heap.find(self.digest(id), |item| id.is(&item.id))
    }

    #[inline]
    fn digest(&self, id: &ArrayKey) -> Digest {
        match id {
            ArrayKey::Int(int) => self.heap.index().digest_int(*int),
            ArrayKey::String(string) => self.heap.index().digest_bytes(string.bytes().unwrap_or_default()),
        }
    }

    #[inline]
    fn next_rank(&mut self, priority: Key) -> Rank {
        self.next_sequence += 1;
        self.directed(priority.exact_rank(self.next_sequence))
    }

    #[inline]
    fn directed(&self, rank: Rank) -> Rank {
        if self.highest_first { rank.with_key_reversed() } else { rank }
    }
}

#[inline]
fn priority_of(rank: Rank, highest_first: bool) -> Key {
    Key::of_exact_rank(if highest_first { rank.with_key_reversed() } else { rank })
}
