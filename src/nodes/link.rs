//! A node's record of where it is.

use std::cell::Cell;

use crate::zend::{Handle, Native, Obj};

/// The state of a node.
pub trait Linked: Native {
    type Heap: Native;

    fn link(&self) -> &Link<Self::Heap>;
}

/// While it names a heap, that heap has the node, and last reported it at `index`.
#[derive(Default)]
pub struct Link<H> {
    heap: Cell<Option<Handle<H>>>,
    index: Cell<u32>,
}

impl<H: Native> Link<H> {
    #[inline]
    pub fn heap(&self) -> Option<Obj<H>> {
        self.heap.get()?.upgrade()
    }

    #[inline]
    pub fn is_in(&self, heap: Handle<H>) -> bool {
        self.heap.get() == Some(heap)
    }

    #[inline]
    pub fn is_linked(&self) -> bool {
        self.with_heap(|_| ()).is_some()
    }

    /// The heap stays alive for the call.
    #[inline]
    pub fn with_heap<T>(&self, action: impl FnOnce(&Obj<H>) -> T) -> Option<T> {
        let heap = self.heap()?;
        let result = action(&heap);
        heap.drop_quietly();
        Some(result)
    }

    #[inline]
    pub(super) fn index(&self) -> usize {
        self.index.get() as usize
    }

    #[inline]
    pub(super) fn set_index(&self, index: usize) {
        self.index.set(index as u32);
    }

    #[inline]
    pub(super) fn set_heap(&self, heap: Option<Handle<H>>) {
        self.heap.set(heap);
    }
}
