//! Words of memory that a process shares with those that it forks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{io, ptr, slice};

use nix::libc;

use super::fork;

pub const WORD: usize = size_of::<u64>();

/// They start as zeros, and a page takes memory only once it is used.
pub struct SharedMemory {
    start: *mut libc::c_void,
    words: usize,
    /// The fork generation whose children no longer get it.
    withheld_in: OnceLock<u32>,
}

// SAFETY: the memory is reached only through atomics, and belongs to no thread.
unsafe impl Send for SharedMemory {}
// SAFETY: as above.
unsafe impl Sync for SharedMemory {}

impl SharedMemory {
    pub fn new(words: usize) -> io::Result<Self> {
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: the kernel chooses a place that is free.
        let start = unsafe { libc::mmap(ptr::null_mut(), words.saturating_mul(WORD), access, kind, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { start, words, withheld_in: OnceLock::new() })
    }

    /// Later children don't get it. Otherwise each fork would copy the mappings of all other runs.
    pub fn withhold(&self) {
        self.withheld_in.get_or_init(fork::generation);
        // SAFETY: the range is ours, and `words` gives none of it to such a child.
        unsafe { libc::madvise(self.start, self.words * WORD, libc::MADV_DONTFORK) };
    }

    /// `None` in a child that did not get it. Don't keep the slice across a call that may fork.
    pub fn words(&self) -> Option<&[AtomicU64]> {
        let is_mapped = self.withheld_in.get().is_none_or(|&generation| generation == fork::generation());
        // SAFETY: the mapping is aligned to a page and lasts as long as `self`. Any bits are a valid word.
        is_mapped.then(|| unsafe { slice::from_raw_parts(self.start.cast(), self.words) })
    }
}

impl Drop for SharedMemory {
    fn drop(&mut self) {
        if self.words().is_some() {
            // SAFETY: the range is ours, and nothing borrows it.
            unsafe { libc::munmap(self.start, self.words * WORD) };
        }
    }
}

/// Writes as many of the bytes as fit.
pub fn store_bytes(words: &[AtomicU64], bytes: &[u8]) {
    for (word, chunk) in words.iter().zip(bytes.chunks(WORD)) {
        let mut padded = [0; WORD];
        padded[..chunk.len()].copy_from_slice(chunk);
        word.store(u64::from_ne_bytes(padded), Relaxed);
    }
}

/// Reads so many bytes, or as many as there are.
pub fn load_bytes(words: &[AtomicU64], length: usize) -> Vec<u8> {
    let words = &words[..words.len().min(length.div_ceil(WORD))];
    let mut bytes = Vec::with_capacity(words.len() * WORD);
    words.iter().for_each(|word| bytes.extend_from_slice(&word.load(Relaxed).to_ne_bytes()));
    bytes.truncate(length);
    bytes
}
