//! Tells a forked child from its parent, whoever forks, and keeps files from it.

use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;
use std::os::fd::AsRawFd;
use std::sync::Once;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use nix::libc;

static GENERATION: AtomicU32 = AtomicU32::new(0);

/// One bit for each descriptor that is private. A fork handler can't take a lock.
static PRIVATE: [AtomicU64; 1 << 14] = [const { AtomicU64::new(0) }; 1 << 14];
static PRIVATE_WORDS_USED: AtomicUsize = AtomicUsize::new(0);

/// How many forks lie between this process and the one that loaded the extension. State that is
/// stamped with another generation belongs to an ancestor.
#[inline]
pub fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

pub fn watch() {
    static ONCE: Once = Once::new();
    // SAFETY: the handler is async-signal-safe, and the library is never unloaded.
    ONCE.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
}

extern "C" fn in_child() {
    GENERATION.fetch_add(1, Relaxed);
    for (index, word) in PRIVATE.iter().enumerate().take(PRIVATE_WORDS_USED.load(Relaxed)) {
        let bits = word.swap(0, Relaxed);
        for bit in (0..64).filter(|bit| bits & 1 << bit != 0) {
            // SAFETY: its `PrivateFile` sees the new generation, and neither uses nor closes it.
            unsafe { libc::close(index as i32 * 64 + bit) };
        }
    }
}

/// A file that a forked child closes at once, as a spawned one does through close-on-exec.
pub struct PrivateFile {
    file: ManuallyDrop<File>,
    generation: u32,
}

impl PrivateFile {
    pub fn new(file: File) -> io::Result<Self> {
        let fd = file.as_raw_fd() as usize;
        let word = PRIVATE.get(fd / 64).ok_or(io::Error::from_raw_os_error(libc::EMFILE))?;
        PRIVATE_WORDS_USED.fetch_max(fd / 64 + 1, Relaxed);
        word.fetch_or(1 << (fd % 64), Relaxed);
        Ok(Self { file: ManuallyDrop::new(file), generation: generation() })
    }

    /// `None` in a forked child.
    pub fn get(&self) -> Option<&File> {
        (self.generation == generation()).then_some(&self.file)
    }
}

impl Drop for PrivateFile {
    fn drop(&mut self) {
        if let Some(fd) = self.get().map(|file| file.as_raw_fd() as usize) {
            PRIVATE[fd / 64].fetch_and(!(1 << (fd % 64)), Relaxed);
            // SAFETY: the file is still open, and is not used again.
            unsafe { ManuallyDrop::drop(&mut self.file) };
        }
    }
}
