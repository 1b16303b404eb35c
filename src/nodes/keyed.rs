//! The nodes of a heap that are ordered by a key. Nothing here runs PHP code.

use std::cell::{Cell, RefCell};
use std::slice;

use prefetch_index::prefetch_index;

use super::link::Linked;
use crate::heap::{ARITY, Full, Indexes, Key, Place, Rank, Ranked, RankedHeap};
use crate::zend::{Handle, Obj, Tracer};

/// Where a node that gets a key goes among those with an equal one.
#[derive(Clone, Copy)]
pub enum Ties {
    GoesLast,
    KeepsPlace,
}

#[derive(Default)]
pub struct KeyedNodes<N> {
    heap: RefCell<RankedHeap<Entry<N>>>,
    next_sequence: Cell<u64>,
}

/// A node with its rank beside it, so that comparing touches no node.
struct Entry<N> {
    rank: Rank,
    node: Obj<N>,
}

impl<N> Ranked for Entry<N> {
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

/// Each node keeps its own index, in its link.
struct InLinks;

impl<N: Linked> Indexes<Entry<N>> for InLinks {
    type Name = Obj<N>;

    #[inline]
    fn record(&mut self, entry: &Entry<N>, index: usize) {
        entry.node.link().set_index(index);
    }

    #[inline]
    fn place(&mut self, node: &Obj<N>) -> Place {
        Place { identity: node.address(), reported: node.link().index() }
    }
}

impl<N: Linked> KeyedNodes<N> {
    #[inline]
    pub fn len(&self) -> usize {
        self.heap.borrow().len()
    }

    /// By its index in storage order.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Obj<N>> {
        Some(self.heap.borrow_mut().entries(&mut InLinks).get(index)?.node.clone())
    }

    pub fn top_address(&self) -> Option<u64> {
        self.heap.borrow().top().map(Entry::identity)
    }

    /// In storage order.
    pub fn ranks(&self) -> Vec<Rank> {
        self.heap.borrow_mut().entries(&mut InLinks).iter().map(Entry::rank).collect()
    }

    /// Without a sequence number of its own, the node goes behind those with an equal key.
    #[inline]
    pub fn insert(&self, node: &Obj<N>, key: Key, sequence: Option<u64>, owner: Handle<N::Heap>) -> Result<(), Full> {
        let (mut heap, next) = (self.heap.borrow_mut(), self.next_sequence.get());
        heap.reserve()?;
        let sequence = sequence.unwrap_or(next);
        self.next_sequence.set(next.max(sequence + 1));
        node.link().set_heap(Some(owner));
        heap.insert(Entry { rank: key.rank(sequence), node: node.clone() }, &mut InLinks);
        Ok(())
    }

    /// Returns whether the node is now on top.
    #[inline]
    pub fn rekey(&self, node: &Obj<N>, key: Key, ties: Ties) -> bool {
        let mut heap = self.heap.borrow_mut();
        let sequence = match ties {
            Ties::GoesLast => self.next_sequence.replace(self.next_sequence.get() + 1),
            Ties::KeepsPlace => Key::sequence_of(heap.get(node, &mut InLinks).rank),
        };
        heap.rerank(node, key.rank(sequence), &mut InLinks)
    }

    #[inline]
    pub fn erase(&self, node: &Obj<N>) -> Obj<N> {
        unlink(self.heap.borrow_mut().take(node, &mut InLinks))
    }

    #[inline]
    pub fn extract(&self) -> Option<Obj<N>> {
        let mut heap = self.heap.borrow_mut();
        let entry = heap.pop(&mut InLinks)?;
        // The next extraction hands out the first node and gives the last a new index. The one after
        // it hands out a child of the first.
        if let [first, rest @ .., last] = heap.unordered() {
            rest.iter().take(ARITY).for_each(|child| child.node.prefetch());
            first.node.prefetch_for_free();
            prefetch_index(slice::from_ref(last.node.link()), 0);
        }
        Some(unlink(entry))
    }

    /// Unlinks all nodes that still name `owner`. They are released when the result is dropped.
    pub fn take(&self, owner: Handle<N::Heap>) -> impl Sized {
        let heap = self.heap.take();
        let links = heap.unordered().iter().map(|entry| entry.node.link());
        links.filter(|link| link.is_in(owner)).for_each(|link| link.set_heap(None));
        heap
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.heap, |heap, owned| {
            heap.unordered_mut().iter_mut().for_each(|entry| owned.object(&mut entry.node));
        });
    }
}

#[inline]
fn unlink<N: Linked>(entry: Entry<N>) -> Obj<N> {
    entry.node.link().set_heap(None);
    entry.node
}
