//! The allocator for Rust's memory: libc's, but for large blocks, which get mappings of their own.
//!
//! Those are the arrays of heaps and timers. They are read at random, so huge pages spare them
//! most TLB misses and page faults, and when one shrinks its memory goes straight back to the system.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::ptr;

use nix::libc;

const HUGE_PAGE: usize = 2 << 20;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The length of the mapping, if the block gets one.
fn mapped_length(size: usize, align: usize) -> Option<usize> {
    (size >= HUGE_PAGE / 2 && align <= 4096).then(|| size.next_multiple_of(HUGE_PAGE))
}

/// # Safety
/// `mapping` must be a new private mapping of that length, or `MAP_FAILED`.
unsafe fn with_huge_pages(mapping: *mut c_void, length: usize) -> *mut u8 {
    if mapping == libc::MAP_FAILED {
        return ptr::null_mut();
    }
    // SAFETY: the advice changes no contents. Without huge pages it fails, which is harmless.
    unsafe { libc::madvise(mapping, length, libc::MADV_HUGEPAGE) };
    mapping.cast()
}

// SAFETY: a block's layout says whether it is a mapping, so each goes back to where it came from.
// A mapping is at least as long as its block, and aligned to a page.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe {
            match mapped_length(layout.size(), layout.align()) {
                Some(length) => with_huge_pages(libc::mmap(ptr::null_mut(), length, access, flags, -1, 0), length),
                None => System.alloc(layout),
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives the layout with which the block was made.
        unsafe {
            match mapped_length(layout.size(), layout.align()) {
                Some(length) => _ = libc::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives the layout with which the block was made, and a valid new size.
        unsafe {
            match (mapped_length(layout.size(), layout.align()), mapped_length(size, layout.align())) {
                (None, None) => System.realloc(block, layout, size),
                (Some(old), Some(new)) => {
                    with_huge_pages(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE), new)
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
