//! The nodes of a heap that are ordered by their own `compare()`.
//!
//! `compare()` is any PHP code. It runs only while a change is planned, with the heap whole and
//! readable, and closed to other changes. Timers and signal handlers wait meanwhile.

use std::cell::{Cell, RefCell};

use prefetch_index::prefetch_index;

use super::error::Error;
use super::link::Linked;
use super::shortcut::Shortcut;
use crate::heap::Heap;
use crate::heap::plan::{self, Order};
use crate::zend::{Busy, Handle, MethodCache, Obj, Result, Throw, Ticket, Tracer, era, holding_signals};

/// Two children need the fewest comparisons.
const ARITY: usize = 2;

/// The first nodes are used so often that they stay in the cache.
const CACHED: usize = 128;

/// Looking for a shortcut costs more than it would save a heap that is hardly used.
const CALLS_BEFORE_SHORTCUT: u64 = 128;

#[derive(Default)]
pub struct ComparedNodes<N> {
    nodes: RefCell<Heap<Obj<N>, ARITY>>,
    comparing: Busy,
    compare: MethodCache,
    calls: Cell<u64>,
    shortcut: RefCell<Option<Shortcut>>,
    /// How many nodes at the end were appended, and are not yet known to be in order.
    appended: Cell<usize>,
}

#[inline]
fn moved<N: Linked>(node: &Obj<N>, index: usize) {
    node.link().set_index(index);
}

impl<N: Linked> ComparedNodes<N> {
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.borrow().entries().len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Obj<N>> {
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

    pub fn insert(&self, node: &Obj<N>, heap: Handle<N::Heap>) -> Result<()> {
        self.order_appended()?;
        let to = self.plan(Some(node), plan::insertion::<ARITY, _>)?;
        // `compare()` may have put it there.
        if node.link().is_linked() {
            return Err(Error::InAnotherHeap.into());
        }
        self.push(node, heap, to)
    }

    /// Adds a node at the end, for [`Self::order_appended`] to check later. While `unserialize()` runs,
    /// a node may not be ready for `compare()`.
    pub fn append(&self, node: &Obj<N>, heap: Handle<N::Heap>) -> Result<()> {
        self.push(node, heap, self.len())?;
        self.appended.set(self.appended.get() + 1);
        Ok(())
    }

    /// Puts appended nodes in order: one comparison each, if they already are.
    #[inline]
    pub fn order_appended(&self) -> Result<()> {
        while self.appended.get() > 0 && !self.is_comparing() {
            let index = self.len() - self.appended.get();
            let to = self.plan(None, |order, _| plan::insertion::<ARITY, _>(order, index))?;
            self.nodes.borrow_mut().shift(index, to, moved);
            self.appended.set(self.appended.get() - 1);
        }
        Ok(())
    }

    pub fn adjust(&self, node: &Obj<N>) -> Result<()> {
        self.order_appended()?;
        let index = self.locate(node);
        let to = self.plan(None, |order, len| plan::adjustment::<ARITY, _>(order, len, index))?;
        self.nodes.borrow_mut().shift(index, to, moved);
        Ok(())
    }

    pub fn erase(&self, node: &Obj<N>) -> Result<Obj<N>> {
        self.order_appended()?;
        self.remove(self.locate(node))
    }

    pub fn extract(&self) -> Result<Option<Obj<N>>> {
        self.order_appended()?;
        (self.len() > 0).then(|| self.remove(0)).transpose()
    }

    /// Unlinks all nodes that still name `owner`. They are released when the result is dropped.
    pub fn take(&self, owner: Handle<N::Heap>) -> impl Sized {
        self.appended.set(0);
        self.calls.set(0);
        self.shortcut.take();
        let nodes = self.nodes.take();
        let links = nodes.entries().iter().map(|node| node.link());
        links.filter(|link| link.is_in(owner)).for_each(|link| link.set_heap(None));
        nodes
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.nodes, |nodes, owned| nodes.entries_mut().iter_mut().for_each(|node| owned.object(node)));
    }

    fn locate(&self, node: &Obj<N>) -> usize {
        self.nodes.borrow().locate(node.link().index(), |entry| entry.address() == node.address())
    }

    fn push(&self, node: &Obj<N>, heap: Handle<N::Heap>, to: usize) -> Result<()> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.reserve()?;
        node.link().set_heap(Some(heap));
        nodes.push(node.clone(), to, moved);
        Ok(())
    }

    fn remove(&self, index: usize) -> Result<Obj<N>> {
        // It fills the gap, and is compared only once the way down is known.
        self.nodes.borrow().entries().last().inspect(|last| last.prefetch());
        let to = self.plan(None, |order, len| plan::removal::<ARITY, _>(order, len, index))?;
        let node = self.nodes.borrow_mut().remove(index, to, moved);
        node.link().set_heap(None);
        Ok(node)
    }

    #[inline]
    fn plan<'a>(
        &'a self,
        newcomer: Option<&'a Obj<N>>,
        plan: impl FnOnce(&mut ByCompare<'a, N>, usize) -> Result<usize>,
    ) -> Result<usize> {
        let ticket = self.comparing.enter(era()).ok_or(Error::Comparing)?;
        holding_signals(|| {
            let to = plan(&mut ByCompare { heap: self, newcomer, ticket }, self.len());
            self.comparing.leave(ticket);
            to
        })
    }
}

struct ByCompare<'a, N> {
    heap: &'a ComparedNodes<N>,
    /// The node being inserted, known by the index just past the end.
    newcomer: Option<&'a Obj<N>>,
    ticket: Ticket,
}

impl<N: Linked> ByCompare<'_, N> {
    #[inline]
    fn node(&self, index: usize) -> Obj<N> {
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

impl<N: Linked> Order for ByCompare<'_, N> {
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
