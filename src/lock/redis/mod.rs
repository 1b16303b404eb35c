//! A lock that is a lease in Redis, which a thread renews for as long as the process lives.

mod hold;
mod release;
mod renewal;
mod scripts;
#[cfg(test)]
mod tests;

pub use hold::RedisBackend;
pub use release::release_all;
