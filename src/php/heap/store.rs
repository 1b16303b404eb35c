//! The state of a `MinHeap`, and its operations.
//!
//! Nodes are unlinked before they are released, and released last, since destructors re-enter.

use std::cell::{Cell, RefCell, RefMut};

use super::Error;
use super::compared::ComparedNodes;
use super::entry::{Entry, moved, place, prefetch_next_extractions, unlink};
use super::key_node::KeyNode;
use super::link::Link;
use super::node::AnyNode;
use crate::heap::{Key, Ranked, RankedHeap};
use crate::zend::{Array, Handle, Native, NativeClass, Obj, Object, Result, Tracer, Value};

/// At most one of the two kinds of node is present.
#[derive(Default)]
pub struct Store {
    keyed: RefCell<RankedHeap<Entry>>,
    compared: ComparedNodes,
    next_turn: Cell<u64>,
    /// Whether any node that is not a leaf has been here.
    expects_cycles: Cell<bool>,
}

/// A node's place among equal keys.
#[derive(Clone, Copy)]
pub enum Turn {
    Last,
    Kept,
}

impl Obj<Store> {
    /// Returns the new count.
    #[inline]
    pub fn insert(&self, node: AnyNode) -> Result<usize> {
        if node.link().is_in(self.handle()) {
            self.adjust(node)?;
        } else {
            self.admit(node)?;
            match node {
                AnyNode::Keyed(node) => self.insert_keyed(node, self.next_turn.get())?,
                AnyNode::Compared(node) => self.compared.insert(node, self.handle())?,
            }
            self.note_cycles(node);
        }
        Ok(self.len())
    }

    /// Adds a node from a serialized heap, without calling `compare()`.
    pub fn restore(&self, node: AnyNode, turn: u64) -> Result<()> {
        self.admit(node)?;
        match node {
            AnyNode::Keyed(node) => self.insert_keyed(node, turn)?,
            AnyNode::Compared(node) => self.compared.append(node, self.handle())?,
        }
        self.note_cycles(node);
        Ok(())
    }

    #[inline]
    pub fn erase(&self, node: AnyNode) -> Result<()> {
        self.require_member(node)?;
        match node {
            AnyNode::Keyed(node) => {
                let entry = self.keyed().take(place(node), moved);
                drop(unlink(entry));
            }
            AnyNode::Compared(node) => drop(self.compared.erase(node)?),
        }
        Ok(())
    }

    /// Returns whether the node is now on top.
    pub fn adjust(&self, node: AnyNode) -> Result<bool> {
        self.require_member(node)?;
        // A KeyNode moves as soon as its key changes.
        if let AnyNode::Compared(node) = node {
            self.compared.adjust(node)?;
        }
        self.is_top(node)
    }

    pub fn clear(&self) -> Result<()> {
        self.compared.allow_change()?;
        self.release(self.handle());
        Ok(())
    }

    #[inline]
    fn admit(&self, node: AnyNode) -> Result<()> {
        self.compared.allow_change()?;
        let others = match node {
            AnyNode::Keyed(_) => self.compared.len(),
            AnyNode::Compared(_) => self.keyed_len(),
        };
        if node.link().is_linked() {
            Err(Error::InAnotherHeap.into())
        } else if others > 0 {
            Err(Error::Mixed.into())
        } else {
            Ok(())
        }
    }

    #[inline]
    fn require_member(&self, node: AnyNode) -> Result<()> {
        match node.link() {
            link if link.is_in(self.handle()) => Ok(()),
            link if link.is_linked() => Err(Error::InAnotherHeap.into()),
            _ => Err(Error::InNoHeap.into()),
        }
    }

    #[inline]
    fn insert_keyed(&self, node: &Obj<KeyNode>, turn: u64) -> Result<()> {
        let mut keyed = self.keyed.borrow_mut();
        keyed.reserve()?;
        self.next_turn.set(self.next_turn.get().max(turn + 1));
        node.link.set_heap(Some(self.handle()));
        keyed.insert(Entry { rank: node.key().rank(turn), node: node.clone() }, moved);
        Ok(())
    }
}

impl Store {
    #[inline]
    pub fn len(&self) -> usize {
        self.keyed_len() + self.compared.len()
    }

    #[inline]
    pub fn extract(&self) -> Result<Option<Object>> {
        let mut keyed = self.keyed.borrow_mut();
        if let Some(entry) = keyed.pop(moved) {
            prefetch_next_extractions(keyed.entries());
            return Ok(Some(unlink(entry).into_object()));
        }
        drop(keyed);
        Ok(self.compared.extract()?.map(Obj::into_object))
    }

    #[inline]
    pub fn at(&self, index: i64) -> Result<Option<Object>> {
        self.compared.settle()?;
        Ok(usize::try_from(index).ok().and_then(|index| self.get(index)))
    }

    pub fn is_top(&self, node: AnyNode) -> Result<bool> {
        self.compared.settle()?;
        let top = self.keyed.borrow().entries().first().map(Entry::identity);
        Ok(top.or_else(|| self.compared.top_address()) == Some(node.object().address()))
    }

    pub fn snapshot(&self) -> Result<Array> {
        self.compared.settle()?;
        Ok(self.nodes())
    }

    /// In storage order.
    pub fn nodes(&self) -> Array {
        Array::list((0..self.len()).map(|index| self.get(index)))
    }

    /// Each `KeyNode`'s place among equal keys, in storage order.
    pub fn turns(&self) -> Vec<u64> {
        self.keyed().entries().iter().map(|entry| Key::turn_of(entry.rank())).collect()
    }

    /// Moves a member whose key has changed. Returns whether it is now on top.
    #[inline]
    pub fn rekey(&self, node: &Obj<KeyNode>, turn: Turn) -> bool {
        let mut keyed = self.keyed();
        let turn = match turn {
            Turn::Last => self.next_turn.replace(self.next_turn.get() + 1),
            Turn::Kept => Key::turn_of(keyed.get(place(node)).rank),
        };
        keyed.rerank(place(node), node.key().rank(turn), moved)
    }

    pub fn expect_cycles(&self) {
        self.expects_cycles.set(true);
    }

    #[inline]
    fn note_cycles(&self, node: AnyNode) {
        let is_leaf = match node {
            AnyNode::Keyed(node) => node.is_leaf(),
            AnyNode::Compared(node) => node.is_leaf(),
        };
        if !is_leaf {
            self.expect_cycles();
        }
    }

    /// With all nodes at their indexes.
    #[inline]
    fn keyed(&self) -> RefMut<'_, RankedHeap<Entry>> {
        let mut keyed = self.keyed.borrow_mut();
        keyed.settle(moved);
        keyed
    }

    #[inline]
    fn keyed_len(&self) -> usize {
        self.keyed.borrow().entries().len()
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Object> {
        match self.keyed().entries().get(index) {
            Some(entry) => Some(entry.node.as_object().clone()),
            None => self.compared.get(index).map(Obj::into_object),
        }
    }
}

impl Native for Store {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<Store> = NativeClass::new();
        &CLASS
    }

    fn release(&self, handle: Handle<Self>) {
        let (keyed, compared) = (self.keyed.take(), self.compared.take());
        self.expects_cycles.set(false);
        let links = keyed.entries().iter().map(|entry| &entry.node.link);
        let links = links.chain(compared.entries().iter().map(|node| &node.link));
        // A node may have left for another heap while the collector held this one as garbage.
        links.filter(|link| link.is_in(handle)).for_each(|link: &Link| link.set_heap(None));
    }

    /// Walking a large heap is most of the cost of a collection, so it is skipped when that can
    /// find nothing: leaves are in no cycle, and a heap that is comparing is in use.
    fn trace(&self, tracer: &mut Tracer) {
        if self.expects_cycles.get() && !self.compared.is_comparing() {
            tracer.field(&self.keyed, |keyed, owned| {
                keyed.entries_mut().iter_mut().for_each(|entry| owned.object(&mut entry.node))
            });
            self.compared.trace(tracer);
        }
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("nodes", self.nodes().into())]
    }

    /// KeyNodes are compared in the order in which they leave, whatever the storage order.
    fn comparable(&self) -> Vec<Value> {
        let mut indexes: Vec<usize> = (0..self.len()).collect();
        indexes.sort_by_key(|&index| self.keyed().entries().get(index).map(Entry::rank));
        indexes.into_iter().map(|index| self.get(index).into()).collect()
    }
}
