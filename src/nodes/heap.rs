//! The operations of a `MinHeap`: who may join it, and which kind of node does the work.

use super::any_node::AnyNode;
use super::error::Error;
use super::state::MinHeap;
use crate::zend::{Array, Native, Obj, Object, Result};

impl Obj<MinHeap> {
    /// Returns the new count.
    #[inline]
    pub fn insert(&self, node: AnyNode) -> Result<usize> {
        if node.link().is_in(self.handle()) {
            self.adjust(node)?;
        } else {
            self.admit(node)?;
            match node {
                AnyNode::Keyed(node) => self.keyed.insert(node, node.key(), None, self.handle())?,
                AnyNode::Compared(node) => self.compared.insert(node, self.handle())?,
            }
            self.note_cycles(node);
        }
        Ok(self.len())
    }

    /// Adds a node from a serialized heap, without calling `compare()`.
    pub(super) fn restore(&self, node: AnyNode, sequence: Option<u64>) -> Result<()> {
        self.admit(node)?;
        match node {
            AnyNode::Keyed(node) => self.keyed.insert(node, node.key(), sequence, self.handle())?,
            AnyNode::Compared(node) => self.compared.append(node, self.handle())?,
        }
        self.note_cycles(node);
        Ok(())
    }

    #[inline]
    pub fn erase(&self, node: AnyNode) -> Result<()> {
        self.require_member(node)?;
        match node {
            AnyNode::Keyed(node) => drop(self.keyed.erase(node)),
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

    #[inline]
    pub fn extract(&self) -> Result<Option<Object>> {
        match self.keyed.extract() {
            Some(node) => Ok(Some(node.into_object())),
            None => Ok(self.compared.extract()?.map(Obj::into_object)),
        }
    }

    pub fn clear(&self) -> Result<()> {
        self.compared.allow_change()?;
        self.release(self.handle());
        Ok(())
    }

    #[inline]
    pub fn at(&self, index: i64) -> Result<Option<Object>> {
        self.in_order(|heap| usize::try_from(index).ok().and_then(|index| heap.get(index)))
    }

    pub fn is_top(&self, node: AnyNode) -> Result<bool> {
        let top = self.in_order(|heap| heap.keyed.top_address().or_else(|| heap.compared.top_address()))?;
        Ok(top == Some(node.object().address()))
    }

    pub fn snapshot(&self) -> Result<Array> {
        self.in_order(MinHeap::nodes)
    }

    /// Looks at the heap once the nodes that `unserialize()` appended are in order.
    #[inline]
    fn in_order<T>(&self, look: impl FnOnce(&MinHeap) -> T) -> Result<T> {
        self.compared.order_appended()?;
        Ok(look(self))
    }

    #[inline]
    fn admit(&self, node: AnyNode) -> Result<()> {
        self.compared.allow_change()?;
        let others = match node {
            AnyNode::Keyed(_) => self.compared.len(),
            AnyNode::Compared(_) => self.keyed.len(),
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
    fn note_cycles(&self, node: AnyNode) {
        if !node.object().is_leaf() {
            self.may_cycle.set(true);
        }
    }
}
