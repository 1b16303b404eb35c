//! The state of a `PriorityMap`, and its operations.
//!
//! Each one finishes with the entries before it does anything that may run PHP code or end in a
//! fatal error. So a destructor, or a shutdown function, always finds the map whole.

use std::cell::RefCell;

use super::error::Error;
use super::map_entries::{Entries, Extracted};
use crate::heap::Key;
use crate::zend::{
    Array, ArrayKey, Charge, Handle, ListBuilder, MapBuilder, Native, NativeClass, Reference, Result, Tracer, Value,
};

#[derive(Default)]
pub struct PriorityMap {
    entries: RefCell<Entries>,
    /// A map of integers takes none of PHP's memory, so without this it would know no limit.
    charge: Charge,
}

impl PriorityMap {
    pub fn set_order(&self, highest_first: bool) -> Result<()> {
        if highest_first == self.is_highest_first() {
            return Ok(());
        }
        if self.len() > 0 {
            return Err(Error::Reordered.into());
        }
        self.replace(Entries::new(highest_first));
        Ok(())
    }

    pub(super) fn is_highest_first(&self) -> bool {
        self.entries.borrow().is_highest_first()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    #[inline]
    pub fn has(&self, id: &ArrayKey) -> bool {
        self.entries.borrow().has(id)
    }

    #[inline]
    pub fn top(&self) -> Option<Value> {
        self.entries.borrow().top()
    }

    #[inline]
    pub fn top_priority(&self) -> Option<Key> {
        self.entries.borrow().top_priority()
    }

    #[inline]
    pub fn value(&self, id: &ArrayKey) -> Option<Value> {
        self.entries.borrow_mut().value(id)
    }

    #[inline]
    pub fn priority(&self, id: &ArrayKey) -> Option<Key> {
        self.entries.borrow_mut().priority(id)
    }

    #[inline]
    pub fn set(&self, id: &ArrayKey, priority: Key, value: &Value) -> Result<()> {
        Ok(self.resizing(|entries| entries.set(id, priority, value)).map(drop)?)
    }

    #[inline]
    pub fn move_to(&self, id: &ArrayKey, priority: Key) -> bool {
        self.entries.borrow_mut().move_to(id, priority)
    }

    #[inline]
    pub fn set_value(&self, id: &ArrayKey, value: &Value) -> bool {
        let old = self.entries.borrow_mut().set_value(id, value);
        old.is_some()
    }

    #[inline]
    pub fn remove(&self, id: &ArrayKey) -> bool {
        self.resizing(|entries| entries.remove(id)).is_some()
    }

    /// Returns the id, and writes the rest to the references.
    #[inline]
    pub fn extract(&self, to_value: Option<Reference>, to_priority: Option<Reference>) -> Result<Option<Value>> {
        let Some(entry) = self.resizing(Entries::extract) else {
            return write_both(to_value, Value::NULL, to_priority, Value::NULL).map(|()| None);
        };
        if [to_value, to_priority].into_iter().flatten().any(Reference::is_typed) {
            return self.extract_to_typed(entry, to_value, to_priority);
        }
        write_both(to_value, entry.value, to_priority, entry.priority.into()).map(|()| Some(entry.id))
    }

    /// A typed property may refuse what it is given, and then the entry must not be lost.
    #[cold]
    fn extract_to_typed(
        &self,
        entry: Extracted,
        to_value: Option<Reference>,
        to_priority: Option<Reference>,
    ) -> Result<Option<Value>> {
        if let Err(refusal) = write_both(to_value, entry.value.clone(), to_priority, entry.priority.into()) {
            self.resizing(|entries| entries.put_back(&entry))?;
            return Err(refusal);
        }
        Ok(Some(entry.id))
    }

    /// The array is made first: if there is no memory for it, no entry has left.
    pub fn extract_until(&self, priority: Key, limit: usize) -> Array {
        let count = self.entries.borrow_mut().count_until(priority, limit);
        let mut array = MapBuilder::with_room(count);
        self.resizing(|entries| entries.extract_many(count, |id, value| array.add(&id, value)));
        array.finish()
    }

    pub fn clear(&self) {
        drop(self.resizing(Entries::take));
    }

    /// Values by id, in the order of leaving.
    pub fn snapshot(&self) -> Array {
        let mut array = MapBuilder::with_room(self.len());
        self.entries.borrow_mut().sorted().for_each(|(id, _, value)| array.add(&id, value));
        array.finish()
    }

    /// Lists of the ids, the priorities and the values, in the order of leaving.
    pub(super) fn columns(&self) -> [Array; 3] {
        let [mut ids, mut priorities, mut values] = [self.len(); 3].map(ListBuilder::with_room);
        for (id, priority, value) in self.entries.borrow_mut().sorted() {
            ids.push(id);
            priorities.push(priority.into());
            values.push(value);
        }
        [ids, priorities, values].map(ListBuilder::finish)
    }

    fn replace(&self, new: Entries) {
        drop(self.resizing(|entries| std::mem::replace(entries, new)));
    }

    /// Makes a change that may grow or shrink the arrays, and then charges PHP for their size.
    #[inline]
    fn resizing<T>(&self, change: impl FnOnce(&mut Entries) -> T) -> T {
        let mut entries = self.entries.borrow_mut();
        let (result, bytes) = (change(&mut entries), entries.bytes());
        drop(entries);
        self.charge.set(bytes);
        result
    }
}

/// Writes both or neither. The values that they held are released last.
#[inline]
fn write_both(to_first: Option<Reference>, first: Value, to_second: Option<Reference>, second: Value) -> Result<()> {
    let second = match to_second {
        Some(reference) => reference.coerce(second)?,
        None => second,
    };
    let _old = to_first.map(|reference| reference.replace(first)).transpose()?;
    to_second.map(|reference| reference.replace(second)).transpose().map(drop)
}

impl Native for PriorityMap {
    const CLONE: Option<fn(&Self, &Self)> = Some(|from, to| {
        let copy = from.entries.borrow().clone();
        to.replace(copy);
    });

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<PriorityMap> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        self.clear();
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.entries, Entries::trace);
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let highest_first = self.is_highest_first();
        let [ids, priorities, values] = self.columns();
        let mut entries = MapBuilder::with_room(ids.len());
        for ((id, priority), value) in ids.values().zip(priorities.values()).zip(values.values()) {
            entries.add(&id, Array::map([("priority", priority), ("value", value)]).into());
        }
        vec![("highestFirst", highest_first.into()), ("entries", entries.finish().into())]
    }
}
