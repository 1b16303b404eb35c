//! A scheduler's entries: the stores that keep them, and the rules for running them. It knows no PHP.
//!
//! A worker claims entries from a [`Store`] under a lease. A [`Batch`] or a [`CronClaim`] then turns
//! what happens to them into settlements for the store. Neither reads a clock or talks to a store.

mod address;
mod batch;
mod cron;
mod error;
mod guest;
mod name;
mod overview;
pub mod packed;
mod policy;
mod progress;
mod record;
mod redis;
mod sqlite;
mod store;
#[cfg(test)]
mod tests;
pub mod time;

pub use address::Address;
pub use batch::Batch;
pub use cron::{Calendar, CronClaim};
pub use error::{Error, Result};
pub use name::{Id, LONGEST_NAME, Name};
pub use policy::{CatchUp, Policy};
pub use record::{Attempt, Ending, Record, Status};
pub use store::{
    Bell, Claim, ClaimRequest, CronDefinition, CronState, Look, NewEntry, Origin, Rung, Settlement, Store, Summary,
};
pub use time::Micros;
