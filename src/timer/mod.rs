//! When timers are due. This knows no PHP and reads no clock: the time is always an argument.

pub mod cron;
mod queue;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod zoned;

pub use queue::{Id, Queue, Schedule};
pub use time::{Clock, MAX_DELAY, Moment, Now, Wake, nanos_from_seconds, seconds_from_nanos};
#[cfg(test)]
pub use zoned::Utc;
pub use zoned::Zone;

pub use crate::os::{MILLISECOND, Nanos, SECOND};
