//! Locks that end with their holder: a file on one host, or a lease in Redis for many.

mod file;
mod record;
pub mod redis;

pub use file::FileStore;

use crate::os::axe::Axe;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot use the lock file {path}: {cause}")]
    File { path: String, cause: String },
    #[error("Cannot use the lock {lock}: {cause}")]
    Redis { lock: String, cause: String },
    /// It never quotes the URL, which may hold a password.
    #[error("must be a redis://, rediss:// or unix:// URL: {0}")]
    Url(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// Of a holder that is not mexti, little may be known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holder {
    pub host: Option<String>,
    pub pid: Option<i64>,
    /// Unix seconds.
    pub since: Option<i64>,
}

/// Where one lock is kept.
pub trait Store {
    /// `None` if someone else holds it.
    fn try_acquire(&self) -> Result<Option<Box<dyn Hold>>>;

    fn holder(&self) -> Result<Option<Holder>>;

    /// For people, so without a password.
    fn name(&self) -> String;
}

/// One acquisition, which ends when it is dropped. A forked child's copy holds and frees nothing.
pub trait Hold {
    fn is_valid(&self) -> bool;

    /// Higher than that of any earlier acquisition: one more than the last, or else the time in
    /// microseconds, so that it rises even after the store has lost its data.
    fn token(&self) -> i64;

    /// Records that an occurrence, in Unix microseconds, is being run. Returns false, and records
    /// nothing, if that one or a later one was.
    fn claim(&mut self, occurrence: i64) -> Result<bool>;

    /// For a hold that can lapse: keeps the axe that `make` gives set to fall just before then.
    fn guard(&self, _make: &dyn Fn() -> std::io::Result<Axe>) -> std::io::Result<()> {
        Ok(())
    }
}
