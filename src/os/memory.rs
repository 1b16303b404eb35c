//! Memory for the big arrays of heaps, maps and timers.
//!
//! They are read at random, so from 1 MiB on each gets a mapping of its own with huge pages, which
//! spare it most TLB misses and page faults. When it shrinks, its memory goes back to the system.

use std::alloc::Layout;
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use allocator_api2::alloc::{AllocError, Allocator, Global};
use nix::libc;

const HUGE_PAGE: usize = 2 << 20;

pub type BigVec<T> = allocator_api2::vec::Vec<T, HugePages>;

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
pub struct HugePages;

type Block = Result<NonNull<[u8]>, AllocError>;

/// The length of the mapping, if the block gets one.
fn mapped_length(layout: Layout) -> Option<usize> {
    (layout.size() >= HUGE_PAGE / 2 && layout.align() <= 4096).then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

/// # Safety
/// `mapping` must be a private mapping of that length, or `MAP_FAILED`.
unsafe fn with_huge_pages(mapping: *mut c_void, length: usize) -> Block {
    let start = NonNull::new(mapping.cast()).filter(|_| mapping != libc::MAP_FAILED).ok_or(AllocError)?;
    // SAFETY: the advice changes no contents. Without huge pages it fails, which is harmless.
    unsafe { libc::madvise(mapping, length, libc::MADV_HUGEPAGE) };
    Ok(NonNull::slice_from_raw_parts(start, length))
}

impl HugePages {
    /// # Safety
    /// `block` must come from this allocator, with the layout `old`.
    unsafe fn resize(self, block: NonNull<u8>, old: Layout, new: Layout) -> Block {
        // SAFETY: the caller vouches for the block, and no more is copied than both blocks hold.
        unsafe {
            match (mapped_length(old), mapped_length(new)) {
                (None, None) if new.size() > old.size() => Global.grow(block, old, new),
                (Some(old), Some(new)) => {
                    with_huge_pages(libc::mremap(block.as_ptr().cast(), old, new, libc::MREMAP_MAYMOVE), new)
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
unsafe impl Allocator for HugePages {
    fn allocate(&self, layout: Layout) -> Block {
        let Some(length) = mapped_length(layout) else { return Global.allocate(layout) };
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping overlaps nothing.
        unsafe { with_huge_pages(libc::mmap(ptr::null_mut(), length, access, flags, -1, 0), length) }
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
