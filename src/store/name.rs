//! The names of tasks and namespaces, and the ids of entries.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::time::micros;
use crate::os::clock::Clock;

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

    /// One that no other process makes, and that sorts behind all that this one has made.
    pub fn fresh() -> Self {
        static LAST: AtomicI64 = AtomicI64::new(0);
        let now = micros(Clock::Wall.now()).0;
        let after = |last: i64| now.max(last + 1);
        let time = after(LAST.fetch_update(Relaxed, Relaxed, |last| Some(after(last))).unwrap_or(now));
        // A forked child has the keys of its parent's hasher.
        let chance = RandomState::new().hash_one((std::process::id(), time));
        Self(format!(":{time:016x}{chance:016x}").into())
    }

    pub fn cron() -> Self {
        Self(b"cron".into())
    }

    /// `None` for a cron task.
    pub fn given(&self) -> Option<&[u8]> {
        self.0.strip_prefix(b":")
    }
}
