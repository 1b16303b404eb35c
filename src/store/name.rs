//! The names of tasks and namespaces, and the ids of entries.

use std::fmt;
use std::sync::Arc;

pub const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(Arc<[u8]>);

impl Name {
    /// `None` if it is empty or too long.
    pub fn new(bytes: impl AsRef<[u8]>) -> Option<Self> {
        let bytes = bytes.as_ref();
        (1..=LONGEST_NAME).contains(&bytes.len()).then(|| Self(bytes.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        String::from_utf8_lossy(&self.0).fmt(formatter)
    }
}

/// An entry's id as it is stored: a colon and the id that was given, or `cron` for the one entry
/// of a cron task. An integer is given as its digits, so that 5 and "5" are the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(super) Vec<u8>);

impl Id {
    /// `None` if it is too long.
    pub fn new(given: impl AsRef<[u8]>) -> Option<Self> {
        let given = given.as_ref();
        (given.len() <= LONGEST_NAME).then(|| Self([b":", given].concat()))
    }

    pub fn cron() -> Self {
        Self(b"cron".into())
    }

    /// `None` for a cron task.
    pub fn given(&self) -> Option<&[u8]> {
        self.0.strip_prefix(b":")
    }
}
