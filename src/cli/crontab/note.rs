//! What is wrong with a line, or may be.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::cli::text;
use crate::zend::Throw;

pub struct Note {
    pub line: usize,
    pub is_error: bool,
    pub message: String,
}

impl Note {
    /// As compilers print it, so that an editor can jump there.
    pub fn in_file(&self, path: &Path) -> String {
        let (path, kind) =
            (text::printable(path.as_os_str().as_bytes()), if self.is_error { "error" } else { "warning" });
        format!("{path}:{}: {kind}: {}", self.line, text::printable(&self.message))
    }
}

/// Why a line gives no job.
pub enum Fault {
    Mistake(String),
    /// Cron takes such a line too: 31 February is an old way to switch one off.
    NeverOccurs(String),
    Php(Throw),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Mistake(message)
    }
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Php(throw)
    }
}
