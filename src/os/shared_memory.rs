//! Words of memory that a process shares with those that it forks.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, fence};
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

    /// A word that is not there reads as 0.
    pub fn get(&self, index: usize) -> u64 {
        self.words().get(index).map_or(0, |word| word.load(SeqCst))
    }

    pub fn set(&self, index: usize, value: u64) {
        self.words().get(index).inspect(|word| word.store(value, SeqCst));
    }

    /// Replaces the word if it is still `old`, and says whether it has.
    pub fn swap_if(&self, index: usize, old: u64, new: u64) -> bool {
        self.words().get(index).is_some_and(|word| word.compare_exchange(old, new, SeqCst, SeqCst).is_ok())
    }

    /// Gives the index after the bytes. `None`, with nothing written, if they don't fit.
    pub fn write(&self, index: usize, bytes: &[u8]) -> Option<usize> {
        let end = index.checked_add(bytes.len().div_ceil(WORD))?;
        let words = self.words().get(index..end)?;
        fence(SeqCst);
        for (word, chunk) in words.iter().zip(bytes.chunks(WORD)) {
            let mut padded = [0; WORD];
            padded[..chunk.len()].copy_from_slice(chunk);
            word.store(u64::from_ne_bytes(padded), Relaxed);
        }
        Some(end)
    }

    /// So many bytes, or as many as there are.
    pub fn read(&self, index: usize, length: usize) -> Vec<u8> {
        let words = self.words().get(index..).unwrap_or_default();
        let words = &words[..words.len().min(length.div_ceil(WORD))];
        let mut bytes = Vec::with_capacity(words.len() * WORD);
        words.iter().for_each(|word| bytes.extend_from_slice(&word.load(Relaxed).to_ne_bytes()));
        fence(SeqCst);
        bytes.truncate(length);
        bytes
    }

    /// False in a child that did not get it.
    pub fn is_mapped(&self) -> bool {
        self.withheld_in.get().is_none_or(|&generation| generation == fork::generation())
    }

    /// It is private, since a slice must not be kept across a fork.
    fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned to a page and lasts as long as `self`. Any bits are a valid word.
        if self.is_mapped() { unsafe { slice::from_raw_parts(self.start.cast(), self.words) } } else { &[] }
    }
}

impl Drop for SharedMemory {
    fn drop(&mut self) {
        if self.is_mapped() {
            // SAFETY: the range is ours, and nothing borrows it.
            unsafe { libc::munmap(self.start, self.words * WORD) };
        }
    }
}
