//! What a heap and the two kinds of node hold, and what the engine needs to know of that.

use std::cell::Cell;

use super::compared::ComparedNodes;
use super::keyed::{KeyedNodes, Ties};
use super::link::{Link, Linked};
use crate::heap::{Key, Rank};
use crate::zend::{Array, Handle, Native, NativeClass, Obj, Object, Tracer, Value, ValueCell};

/// It holds at most one of the two kinds of node.
#[derive(Default)]
pub struct MinHeap {
    pub(super) keyed: KeyedNodes<KeyNode>,
    pub(super) compared: ComparedNodes<Node>,
    /// Whether any node that is not a leaf has been here.
    pub(super) may_cycle: Cell<bool>,
}

impl MinHeap {
    #[inline]
    pub fn len(&self) -> usize {
        self.keyed.len() + self.compared.len()
    }

    /// By its index in storage order.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Object> {
        self.keyed.get(index).map(Obj::into_object).or_else(|| self.compared.get(index).map(Obj::into_object))
    }

    /// In storage order.
    pub(super) fn nodes(&self) -> Array {
        Array::list((0..self.len()).map(|index| self.get(index)))
    }
}

impl Native for MinHeap {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<MinHeap> = NativeClass::new();
        &CLASS
    }

    /// A node may have left for another heap while the collector held this one as garbage, so only
    /// those that still name this one are unlinked.
    fn release(&self, handle: Handle<Self>) {
        self.may_cycle.set(false);
        drop((self.keyed.take(handle), self.compared.take(handle)));
    }

    /// Walking a large heap is most of the cost of a collection, so it is skipped when that can
    /// find nothing: leaves are in no cycle, and a heap that is comparing is in use.
    fn trace(&self, tracer: &mut Tracer) {
        if self.may_cycle.get() && !self.compared.is_comparing() {
            self.keyed.trace(tracer);
            self.compared.trace(tracer);
        }
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("nodes", self.nodes().into())]
    }

    /// KeyNodes are compared in the order in which they leave, whatever the storage order.
    fn comparable(&self) -> Vec<Value> {
        let (ranks, mut indexes) = (self.keyed.ranks(), Vec::from_iter(0..self.len()));
        indexes.sort_by_key(|&index| ranks.get(index));
        indexes.into_iter().map(|index| self.get(index).into()).collect()
    }
}

/// A node that is ordered by its class's `compare()`.
#[derive(Default)]
pub struct Node {
    link: Link<MinHeap>,
}

impl Linked for Node {
    type Heap = MinHeap;

    #[inline]
    fn link(&self) -> &Link<MinHeap> {
        &self.link
    }
}

impl Native for Node {
    // The copy is in no heap.
    const CLONE: Option<fn(&Self, &Self)> = Some(|_, _| ());
    const STARTS_AS_LEAF: bool = true;

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<Node> = NativeClass::new();
        &CLASS
    }

    fn stopped_being_leaf(&self) {
        self.link.with_heap(|heap| heap.may_cycle.set(true));
    }
}

/// The engine's part of the object follows, so what is used most comes last, to share its cache line.
#[derive(Default)]
#[repr(C)]
pub struct KeyNode {
    value: ValueCell,
    key: Cell<Key>,
    link: Link<MinHeap>,
}

impl KeyNode {
    #[inline]
    pub fn key(&self) -> Key {
        self.key.get()
    }

    #[inline]
    pub fn value(&self) -> Value {
        self.value.get()
    }
}

impl Obj<KeyNode> {
    /// Returns whether the node is now on top of a heap.
    #[inline]
    pub fn set_key(&self, key: Key, ties: Ties) -> bool {
        self.key.set(key);
        self.link.with_heap(|heap| heap.keyed.rekey(self, key, ties)).unwrap_or(false)
    }

    #[inline]
    pub fn set(&self, key: Key, ties: Ties, value: Value) {
        if value.can_cycle() {
            self.stop_being_leaf();
        }
        self.set_key(key, ties);
        drop(self.value.replace(value));
    }
}

impl Linked for KeyNode {
    type Heap = MinHeap;

    #[inline]
    fn link(&self) -> &Link<MinHeap> {
        &self.link
    }
}

impl Native for KeyNode {
    const CLONE: Option<fn(&Self, &Self)> = Some(|from, to| {
        to.key.set(from.key());
        to.value.replace(from.value());
    });
    const STARTS_AS_LEAF: bool = true;

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<KeyNode> = NativeClass::new();
        &CLASS
    }

    #[inline]
    fn release(&self, _: Handle<Self>) {
        self.value.replace(Value::NULL);
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.cell(&self.value);
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("key", self.key().into()), ("value", self.value())]
    }

    /// PHP's `==` rounds an integer to compare it with a float; a rank does not.
    fn comparable(&self) -> Vec<Value> {
        let Rank { high, low } = self.key().rank(0);
        let signed = |half: u64| Value::from(half.cast_signed() ^ i64::MIN);
        vec![signed(high), signed(low), self.value()]
    }

    fn stopped_being_leaf(&self) {
        self.link.with_heap(|heap| heap.may_cycle.set(true));
    }
}
