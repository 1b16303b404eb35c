//! How a heap holds a `KeyNode`.

use std::slice;

use prefetch_index::prefetch_index;

use super::key_node::KeyNode;
use crate::heap::{ARITY, Place, Rank, Ranked};
use crate::zend::Obj;

/// A `KeyNode` with its rank beside it, so that comparing touches no node.
pub struct Entry {
    pub rank: Rank,
    pub node: Obj<KeyNode>,
}

impl Ranked for Entry {
    #[inline]
    fn identity(&self) -> u64 {
        self.node.address()
    }

    #[inline]
    fn rank(&self) -> Rank {
        self.rank
    }

    #[inline]
    fn set_rank(&mut self, rank: Rank) {
        self.rank = rank;
    }
}

#[inline]
pub fn moved(entry: &Entry, index: usize) {
    entry.node.link.set_index(index);
}

#[inline]
pub fn place(node: &Obj<KeyNode>) -> Place {
    Place { identity: node.address(), reported: node.link.index() }
}

#[inline]
pub fn unlink(entry: Entry) -> Obj<KeyNode> {
    entry.node.link.set_heap(None);
    entry.node
}

/// The next extraction hands out the first node and gives the last a new index. The one after it
/// hands out a child of the first.
#[inline]
pub fn prefetch_next_extractions(entries: &[Entry]) {
    if let [first, .., last] = entries {
        entries[1..].iter().take(ARITY).for_each(|child| child.node.prefetch());
        first.node.prefetch_for_free();
        prefetch_index(slice::from_ref(&last.node.link), 0);
    }
}
