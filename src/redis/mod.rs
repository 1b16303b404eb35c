//! A blocking client for Redis: one server, a master that sentinels name, or a cluster.
//!
//! - A call runs on the caller's thread and has one deadline for all that it does. Signals don't
//!   cut it short.
//! - A request is sent again if its connection closes before the answer, and one that timed out
//!   may still run. So each must be safe to run twice, and to have run unseen.
//! - A forked child closes the inherited sockets at once, and a client there connects anew.
//! - No error holds a password.
//!
//! The `redis` crate encodes and decodes. Its own clients are not used, since they bound each step
//! and not the whole call, and can't be given a socket or an OpenSSL context.

mod client;
mod cluster;
mod connection;
mod error;
mod kept;
mod patience;
mod pool;
mod request;
mod router;
mod sentinel;
mod settings;
mod socket;
mod stream;
mod subscriber;
#[cfg(test)]
pub mod test_server;
#[cfg(test)]
mod tests;
mod tls;
mod url;

pub use ::redis::{FromRedisValue, ToRedisArgs, cmd};
pub use client::Client;
pub use error::{Error, Failure, Located, Result};
pub use kept::Kept;
pub use patience::{TIMEOUT, halfway};
pub use request::{Request, Script};
pub use settings::Url;
pub use subscriber::{Event, Subscriber};
pub use url::{BadUrl, Surroundings};
