//! What can go wrong with a store.

use super::name::Name;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// What the address of the store "must" be.
    #[error("{0}")]
    Address(String),
    #[error("must not be a cron task, as \"{0}\" is")]
    IsCron(Name),
    #[error("must be the cursor of an entry in that state")]
    Cursor,
    /// It may pass by itself: the server is down, the file is locked, the disk is full.
    #[error("Cannot use the store {store}: {cause}")]
    Outage { store: String, cause: String },
    /// It needs a person: a permission is missing, or the data is not ours.
    #[error("Cannot use the store {store}: {cause}")]
    Refused { store: String, cause: String },
}

/// The cause for a store whose format has this version.
pub(super) fn unknown_format(version: impl std::fmt::Display) -> String {
    format!("its format has version {version}, which needs a newer mexti")
}
