//! A writer wakes the workers by touching the database's file.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use crate::os::touch::Touches;
use crate::store::{Bell, Rung};

pub struct FileBell {
    touches: Touches,
    path: PathBuf,
}

impl FileBell {
    pub fn new(path: &Path) -> io::Result<Self> {
        let touches = Touches::new()?;
        touches.watch(path).map(|()| Self { touches, path: path.into() })
    }
}

impl Bell for FileBell {
    fn descriptor(&self) -> BorrowedFd<'_> {
        self.touches.as_fd()
    }

    fn take(&self) -> Rung {
        if self.touches.take() { Rung::ForAll } else { Rung::For(Vec::new()) }
    }

    fn refresh(&self) {
        // Another file may have taken its place. While there is none, the next write makes one.
        let _ = self.touches.watch(&self.path);
    }
}
