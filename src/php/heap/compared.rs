//! The nodes of a heap that are ordered by their own `compare()`.
//!
//! `compare()` is any PHP code. It runs only while a change is planned, with the heap whole and
//! readable, and closed to other changes.

use std::cell::{Cell, RefCell};

use prefetch_index::prefetch_index;

use super::Error;
use super::node::Node;
use super::shortcut::Shortcut;
use super::store::Store;
use crate::heap::Heap;
use crate::heap::plan::{self, Order};
use crate::zend::{Busy, Handle, MethodCache, Obj, Result, Throw, Ticket, Tracer, era, holding_signals};

/// Two children need the fewest comparisons.
const ARITY: usize = 2;

/// The first nodes are used so often that they stay in the cache.
const CACHED: usize = 128;

/// Looking for a shortcut costs more than it would save a heap that is hardly used.
const CALLS_BEFORE_SHORTCUT: u64 = 128;

type Nodes = Heap<Obj<Node>, ARITY>;

#[derive(Default)]
pub struct ComparedNodes {
    nodes: RefCell<Nodes>,
    comparing: Busy,
    compare: MethodCache,
    calls: Cell<u64>,
    shortcut: RefCell<Option<Shortcut>>,
    /// How many nodes at the end were appended, and are not yet known to be in order.
    unsettled: Cell<usize>,
}

#[inline]
fn moved(node: &Obj<Node>, index: usize) {
    node.link.set_index(index);
}

impl ComparedNodes {
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.borrow().entries().len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Obj<Node>> {
        self.nodes.borrow().entries().get(index).cloned()
    }

    pub fn top_address(&self) -> Option<u64> {
        self.nodes.borrow().entries().first().map(Obj::address)
    }

    #[inline]
    pub fn is_comparing(&self) -> bool {
        self.comparing.is_busy(era())
    }

    /// For changes that need no plan.
    #[inline]
    pub fn allow_change(&self) -> Result<()> {
        if self.is_comparing() {
            return Err(Error::Comparing.into());
        }
        self.comparing.clear();
        Ok(())
    }

    pub fn insert(&self, node: &Obj<Node>, heap: Handle<Store>) -> Result<()> {
        self.settle()?;
        let to = self.plan(Some(node), plan::insertion::<ARITY, _>)?;
        // `compare()` may have put it there.
        if node.link.is_linked() {
            return Err(Error::InAnotherHeap.into());
        }
        self.push(node, heap, to)
    }

    /// Adds a node at the end, for [`Self::settle`] to check later. While `unserialize()` runs,
    /// a node may not be ready for `compare()`.
    pub fn append(&self, node: &Obj<Node>, heap: Handle<Store>) -> Result<()> {
        self.push(node, heap, self.len())?;
        self.unsettled.set(self.unsettled.get() + 1);
        Ok(())
    }

    /// Puts appended nodes in order: one comparison each, if they already are.
    #[inline]
    pub fn settle(&self) -> Result<()> {
        while self.unsettled.get() > 0 && !self.is_comparing() {
            let index = self.len() - self.unsettled.get();
            let to = self.plan(None, |order, _| plan::insertion::<ARITY, _>(order, index))?;
            self.nodes.borrow_mut().shift(index, to, moved);
            self.unsettled.set(self.unsettled.get() - 1);
        }
        Ok(())
    }

    pub fn adjust(&self, node: &Obj<Node>) -> Result<()> {
        self.settle()?;
        let index = self.locate(node);
        let to = self.plan(None, |order, len| plan::adjustment::<ARITY, _>(order, len, index))?;
        self.nodes.borrow_mut().shift(index, to, moved);
        Ok(())
    }

    pub fn erase(&self, node: &Obj<Node>) -> Result<Obj<Node>> {
        self.settle()?;
        self.remove(self.locate(node))
    }

    pub fn extract(&self) -> Result<Option<Obj<Node>>> {
        self.settle()?;
        (self.len() > 0).then(|| self.remove(0)).transpose()
    }

    /// Hands over all nodes, still linked.
    pub fn take(&self) -> Nodes {
        self.unsettled.set(0);
        self.calls.set(0);
        self.shortcut.take();
        self.nodes.take()
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.nodes, |nodes, owned| nodes.entries_mut().iter_mut().for_each(|node| owned.object(node)));
    }

    fn locate(&self, node: &Obj<Node>) -> usize {
        self.nodes.borrow().locate(node.link.index(), |entry| entry.address() == node.address())
    }

    fn push(&self, node: &Obj<Node>, heap: Handle<Store>, to: usize) -> Result<()> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.reserve()?;
        node.link.set_heap(Some(heap));
        nodes.push(node.clone(), to, moved);
        Ok(())
    }

    fn remove(&self, index: usize) -> Result<Obj<Node>> {
        // It fills the gap, and is compared only once the way down is known.
        self.nodes.borrow().entries().last().inspect(|last| last.prefetch());
        let to = self.plan(None, |order, len| plan::removal::<ARITY, _>(order, len, index))?;
        let node = self.nodes.borrow_mut().remove(index, to, moved);
        node.link.set_heap(None);
        Ok(node)
    }

    #[inline]
    fn plan<'a>(
        &'a self,
        newcomer: Option<&'a Obj<Node>>,
        plan: impl FnOnce(&mut ByCompare<'a>, usize) -> Result<usize>,
    ) -> Result<usize> {
        let ticket = self.comparing.enter(era()).ok_or(Error::Comparing)?;
        holding_signals(|| {
            let to = plan(&mut ByCompare { heap: self, newcomer, ticket }, self.len());
            self.comparing.leave(ticket);
            to
        })
    }
}

struct ByCompare<'a> {
    heap: &'a ComparedNodes,
    /// The node being inserted, known by the index just past the end.
    newcomer: Option<&'a Obj<Node>>,
    ticket: Ticket,
}

impl ByCompare<'_> {
    #[inline]
    fn node(&self, index: usize) -> Obj<Node> {
        self.heap.get(index).or_else(|| self.newcomer.cloned()).expect("an index of the heap")
    }

    #[inline(always)]
    fn by_shortcut(&self, a: usize, b: usize) -> Option<bool> {
        let shortcut = self.heap.shortcut.borrow();
        let (shortcut, nodes) = (shortcut.as_ref()?, self.heap.nodes.borrow());
        let node = |index| nodes.entries().get(index).or(self.newcomer);
        shortcut.after(node(a)?, node(b)?)
    }

    #[inline(always)]
    fn by_call(&self, a: usize, b: usize) -> Result<bool> {
        let (a, b) = (self.node(a), self.node(b));
        if self.heap.calls.replace(self.heap.calls.get() + 1) == CALLS_BEFORE_SHORTCUT {
            self.heap.shortcut.replace(Shortcut::for_class(a.class()));
        }
        let order = self.heap.compare.call(&a, "compare", &b);
        a.drop_quietly();
        b.drop_quietly();
        let order = order?;
        if !self.heap.comparing.holds(self.ticket) {
            return Err(Error::Overtaken.into());
        }
        Ok(order > Some(0))
    }
}

impl Order for ByCompare<'_> {
    type Error = Throw;

    /// The nodes arrive while `compare()` runs on the level above.
    #[inline]
    fn prefetch(&self, first: usize) {
        let heap = self.heap.nodes.borrow();
        if let Some(nodes) = heap.entries().get(first..first + ARITY * ARITY).filter(|_| first >= CACHED) {
            nodes.iter().for_each(Obj::prefetch);
            // The sixteen entries two levels further down lie in up to three cache lines.
            let below = plan::first_child::<ARITY>(plan::first_child::<ARITY>(first));
            [0, 8, 15].into_iter().for_each(|step| prefetch_index(heap.entries(), below + step));
        }
    }

    #[inline(always)]
    fn after(&mut self, a: usize, b: usize) -> Result<bool> {
        match self.by_shortcut(a, b) {
            Some(after) => Ok(after),
            None => self.by_call(a, b),
        }
    }
}
