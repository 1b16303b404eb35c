//! SQLite, for one host. Each write is synced before it returns.

mod bell;
mod connection;
mod connections;
mod database;
mod file;
mod log;
mod tables;
