//! The rules against models, on each kind of store.

mod cron;
mod entries;
