//! The store's own connections to PostgreSQL and MySQL.
//!
//! - A call runs on the caller's thread and has one deadline for all that it does. Each connection
//!   has a runtime to itself, which has no thread and runs only during a call.
//! - Each thread keeps its connections from call to call. A forked child neither uses nor closes
//!   those that it has inherited, and connects anew.
//! - The client crates run inside the fork gate, since they and OpenSSL have state for the whole process.
//! - No error holds a password.

mod bell;
mod database;
mod driver;
pub mod failure;
mod mysql;
mod postgres;
mod postgres_values;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod tls;
mod url;
mod wire;

pub use database::Server;
pub use session::close_kept;
pub use settings::{DatabaseUrl, Vendor};
