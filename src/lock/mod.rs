//! Locks that end with their holder: a file on one host, or a lease in Redis for many.

mod backend;
mod file;
mod record;
mod redis;

pub use backend::{Backend, Error, Hold, Holder};
pub use file::FileBackend;

pub use self::redis::RedisBackend;

/// Gives up all of them within one timeout, however many there are and on however many servers.
pub fn release_all(holds: impl IntoIterator<Item = Box<dyn Hold>>) {
    redis::release_all(holds.into_iter().filter_map(|mut hold| hold.end()));
}
