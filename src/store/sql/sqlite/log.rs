//! The file that ends in `-wal`. SQLite locks no byte of it, so processes can leave marks there for
//! one another: which database they have paired it with, and that a renewal is waiting to write.

use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::os::{self, marks};
use crate::store::sql::connection::{Answer, Failure};

/// The byte for a writer that is to go first. Each later one stands for the inode of a database.
const URGENT: i64 = 0;

pub struct Log {
    file: File,
    path: PathBuf,
    /// The identity of the database.
    pub owner: (u64, u64),
}

impl Log {
    pub fn open(path: &Path, owner: (u64, u64)) -> io::Result<Self> {
        let file = File::open(path)?;
        // Where a file system has no such locks, the store does without the marks.
        let _ = marks::mark(&file, byte_for(owner));
        Ok(Self { file, path: path.into(), owner })
    }

    /// SQLite would take the pages of another database for changes to this one.
    pub fn check_owner(path: &Path, owner: (u64, u64)) -> Answer<()> {
        let (Ok(file), byte) = (File::open(path), byte_for(owner)) else { return Ok(()) };
        let is_anothers =
            [URGENT + 1..byte, byte + 1..i64::MAX].into_iter().any(|bytes| marks::is_any_marked(&file, bytes));
        if is_anothers { Err(replaced()) } else { Ok(()) }
    }

    pub fn is_in_place(&self) -> bool {
        self.file.metadata().ok().map(|file| (file.dev(), file.ino())) == os::file::identity(&self.path)
    }

    pub fn has_urgent_writer(&self) -> bool {
        marks::is_any_marked(&self.file, URGENT..URGENT + 1)
    }

    /// Asks all other writers to stand back.
    pub fn urge(&self) -> Option<Urging> {
        let file = File::open(&self.path).ok()?;
        marks::mark(&file, URGENT).ok().map(|()| Urging(file))
    }
}

pub struct Urging(File);

impl Drop for Urging {
    fn drop(&mut self) {
        marks::unmark(&self.0, URGENT);
    }
}

pub fn replaced() -> Failure {
    let cause = "its file was replaced while it was in use; stop every process that has it open, and start them again";
    Failure::Refused(cause.into())
}

fn byte_for((_, inode): (u64, u64)) -> i64 {
    URGENT + 1 + (inode % (1 << 62)) as i64
}
