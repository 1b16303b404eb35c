//! A node's record of where it is.

use std::cell::Cell;

use super::store::Store;
use crate::zend::{Handle, Obj};

/// While it names a heap, that heap has the node, and last reported it at `index`.
#[derive(Default)]
pub struct Link {
    heap: Cell<Option<Handle<Store>>>,
    index: Cell<u32>,
}

impl Link {
    #[inline]
    pub fn heap(&self) -> Option<Obj<Store>> {
        self.heap.get()?.upgrade()
    }

    #[inline]
    pub fn is_in(&self, heap: Handle<Store>) -> bool {
        self.heap.get() == Some(heap)
    }

    #[inline]
    pub fn is_linked(&self) -> bool {
        self.with_heap(|_| ()).is_some()
    }

    /// The heap stays alive for the call.
    #[inline]
    pub fn with_heap<T>(&self, action: impl FnOnce(&Obj<Store>) -> T) -> Option<T> {
        let heap = self.heap()?;
        let result = action(&heap);
        heap.drop_quietly();
        Some(result)
    }

    #[inline]
    pub fn index(&self) -> usize {
        self.index.get() as usize
    }

    #[inline]
    pub fn set_index(&self, index: usize) {
        self.index.set(index as u32);
    }

    #[inline]
    pub fn set_heap(&self, heap: Option<Handle<Store>>) {
        self.heap.set(heap);
    }

    /// The node may now be part of a cycle, so its heap has to show it to the collector.
    pub fn report_cycles(&self) {
        self.with_heap(|heap| heap.expect_cycles());
    }
}
