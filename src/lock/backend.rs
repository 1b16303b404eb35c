//! What every kind of lock offers.

use crate::os::Nanos;
use crate::redis::{BadUrl, Request, Url};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot use the lock file {path}: {cause}")]
    File { path: String, cause: String },
    #[error("Cannot use the lock {lock}: {cause}")]
    Redis { lock: String, cause: String },
    #[error(transparent)]
    Url(#[from] BadUrl),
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
pub trait Backend {
    /// `None` if someone else holds it. `pid` is the process that `holder()` will name.
    fn try_acquire(&self, pid: u32) -> Result<Option<Box<dyn Hold>>>;

    fn holder(&self) -> Result<Option<Holder>>;

    /// For people, so without a password.
    fn name(&self) -> String;
}

/// One acquisition, which ends when it is dropped. A forked child's copy holds and frees nothing.
pub trait Hold {
    fn is_valid(&self) -> bool;

    /// Higher than that of any earlier acquisition: one more than the last, or else the time in
    /// microseconds, so that it rises even after the backend has lost its data.
    fn token(&self) -> i64;

    /// Records that an occurrence, in Unix microseconds, is being run. Returns false, and records
    /// nothing, if that one or a later one was.
    fn claim(&mut self, occurrence: i64) -> Result<bool>;

    /// When it lapses unless it is renewed, on the boot clock. `None` for a hold that can't lapse.
    fn valid_until(&self) -> Option<Nanos> {
        None
    }

    /// `notify` gets [`valid_until`](Self::valid_until) now, and from the renewing thread after each
    /// renewal or loss, but never once the hold has ended. It must not block.
    fn on_change(&self, _notify: Box<dyn Fn(Nanos) + Send>) {}

    /// Ends a hold that a server keeps, and leaves it to the caller to tell that server.
    fn end(&mut self) -> Option<Release> {
        None
    }
}

/// What frees a lease.
pub struct Release {
    pub url: Url,
    pub request: Request,
    /// In nanoseconds. After this long the lease has run out by itself.
    pub ttl: Nanos,
}
