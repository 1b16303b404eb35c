//! The store in SQLite, PostgreSQL or MySQL. It is written once, over a [`Dialect`] and a [`Database`].
//!
//! A change locks its rows, decides here, and writes them. On a server, the application's transaction
//! may keep an entry's row locked for as long as it likes, so a worker never waits for one, and such a
//! transaction locks nothing else that a worker needs. docs/reference/sql.md describes the tables.

mod backlog;
mod bulk;
mod calls;
mod claiming;
pub mod connection;
mod counts;
mod definitions;
mod dialect;
mod entries;
mod entry_row;
mod fates;
mod glances;
mod lease_row;
mod names;
pub mod notice;
mod pages;
mod row;
mod sealing;
pub mod server;
mod session;
mod setting;
mod settling;
mod sqlite;
mod statement;
mod states;
mod tables;
mod taking;
mod task_row;
mod tending;
mod transaction;
mod ways_to_claim;

pub use connection::Dialect;
pub use session::Clocks;
pub use tables::schema;
pub use transaction::Sql;
