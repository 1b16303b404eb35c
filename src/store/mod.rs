//! The stores that keep a scheduler's entries. They know no PHP, and none of the rules in `schedule`.
//!
//! [`Store`] says what each of them does, and one suite of tests holds them all to it.

mod address;
mod contract;
mod counts;
mod entry;
mod error;
mod lease;
mod name;
pub mod packed;
mod record;
mod redis;
pub mod sql;
mod task;
#[cfg(test)]
pub mod tests;
mod thread_bell;
pub mod time;

pub use address::Address;
pub use contract::{Bell, Each, Rung, SharedStore, Store};
pub use counts::{Counted, Slot};
pub use entry::*;
pub use error::{Error, Result};
pub use lease::*;
pub use name::{Id, LONGEST_NAME, Name};
pub use record::{Attempt, Ending, KEPT_RECORDS, Record, Status, Totals};
pub use task::*;
pub use time::Micros;
