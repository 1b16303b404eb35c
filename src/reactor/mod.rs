//! A request's timers, its clock, its other sources of events, and the drivers that run them.
//!
//! One [`Reactor`] owns all of that. It knows what it runs only as a [`Source`], asks each when it
//! is next due, and dispatches them in a [`Round`]. The [`drivers`] decide when to ask for a round.

mod action;
mod alarm;
mod alarm_handler;
mod clock;
pub mod cron;
mod cron_timer;
pub mod date;
pub mod drivers;
mod error;
mod readiness;
mod round;
mod source;
mod state;
mod timers;

pub use action::Action;
pub use error::Error;
pub use round::Round;
pub use source::Source;
pub use state::{Reactor, change_timers, now, read_timers, this_second, with};
pub use timers::{Info, When};
