//! The rules for running a scheduler's entries. Each is written here, and in no store. It knows no PHP.
//!
//! A worker claims entries from a store under a lease. A [`Batch`] or a [`CronClaim`] then turns
//! what happens to them into settlements for the store. Neither reads a clock or talks to a store.

mod batch;
mod cron;
mod guest;
mod overview;
mod policy;
mod progress;
#[cfg(test)]
mod tests;

pub use batch::Batch;
pub use cron::{Calendar, CronClaim};
pub use policy::{CatchUp, Policy};
