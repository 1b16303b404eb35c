//! Memory for the big arrays of heaps, maps and timers.
//!
//! From 1 MiB on each gets a mapping of its own, which grows without a copy. When it shrinks, its
//! memory goes back to the system.
//!
//! It does not ask for huge pages, though they are faster on average. The first write to one may wait
//! for the kernel to compact memory, or for a virtual machine's host to provide it, which takes milliseconds.

use std::alloc::Layout;
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use allocator_api2::alloc::{AllocError, Allocator, Global};
use nix::libc;

/// Mappings are multiples of this, so that a system that uses huge pages unasked can align them.
const HUGE_PAGE: usize = 2 << 20;

pub type BigVec<T> = allocator_api2::vec::Vec<T, OwnMapping>;

/// Below this capacity, shrinking would free too little to be worth a reallocation.
const KEPT_CAPACITY: usize = 256;

/// Halves the capacity of an array that is less than a quarter full.
#[inline]
pub fn give_back<T>(array: &mut BigVec<T>) {
    let capacity = array.capacity();
    if capacity > KEPT_CAPACITY && array.len() < capacity / 4 {
        array.shrink_to(capacity / 2);
    }
}

#[derive(Clone, Copy, Default)]
pub struct OwnMapping;

type Block = Result<NonNull<[u8]>, AllocError>;

/// The length of the mapping, if the block gets one.
fn mapped_length(layout: Layout) -> Option<usize> {
    (layout.size() >= HUGE_PAGE / 2 && layout.align() <= 4096).then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

fn block_of(mapping: *mut c_void, length: usize) -> Block {
    let start = NonNull::new(mapping.cast()).filter(|_| mapping != libc::MAP_FAILED).ok_or(AllocError)?;
    Ok(NonNull::slice_from_raw_parts(start, length))
}

impl OwnMapping {
    /// # Safety
    /// `block` must come from this allocator, with the layout `old`.
    unsafe fn resize(self, block: NonNull<u8>, old: Layout, new: Layout) -> Block {
        // SAFETY: the caller vouches for the block, and no more is copied than both blocks hold.
        unsafe {
            match (mapped_length(old), mapped_length(new)) {
                (None, None) if new.size() > old.size() => Global.grow(block, old, new),
                (Some(old), Some(new)) => {
                    block_of(libc::mremap(block.as_ptr().cast(), old, new, libc::MREMAP_MAYMOVE), new)
                }
                _ => {
                    let moved = self.allocate(new)?;
                    moved.cast::<u8>().copy_from_nonoverlapping(block, old.size().min(new.size()));
                    self.deallocate(block, old);
                    Ok(moved)
                }
            }
        }
    }
}

// SAFETY: a block's layout says whether it is a mapping, so each goes back to where it came from.
// A mapping is at least as long as its block, and aligned to a page.
unsafe impl Allocator for OwnMapping {
    fn allocate(&self, layout: Layout) -> Block {
        let Some(length) = mapped_length(layout) else { return Global.allocate(layout) };
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping overlaps nothing.
        block_of(unsafe { libc::mmap(ptr::null_mut(), length, access, flags, -1, 0) }, length)
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller gives the layout with which the block was made.
        unsafe {
            match mapped_length(layout) {
                Some(length) => _ = libc::munmap(block.as_ptr().cast(), length),
                None => Global.deallocate(block, layout),
            }
        }
    }

    unsafe fn grow(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Block {
        // SAFETY: the caller gives the layout with which the block was made.
        unsafe { self.resize(block, old, new) }
    }

    unsafe fn shrink(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Block {
        // SAFETY: the caller gives the layout with which the block was made.
        unsafe { self.resize(block, old, new) }
    }
}
