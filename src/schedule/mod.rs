//! The rules for running a scheduler's entries. Each is written here, and in no store. It knows no PHP.
//!
//! A worker [defines](define) its tasks, and then claims entries under a lease. A `Batch` turns what
//! happens to them into settlements for the store, and neither reads a clock nor talks to a store.
//! A cron task and a repeating entry are both a *series*, and differ only in where that is stored.

mod batch;
mod calendar;
mod count;
mod definition;
mod edits;
mod encoding;
mod interval;
mod ledger;
mod loss;
mod member;
mod overview;
mod policy;
mod presence;
mod progress;
mod repeating;
mod running;
mod series;
mod slots;
mod tally;
mod terms;
#[cfg(test)]
mod tests;

pub use batch::Batch;
pub use calendar::{AnyCalendar, Calendar, Calendars, Ruled, Span, Trouble};
pub use count::Counter;
pub use definition::{Defined, define, trigger};
pub use edits::{Editor, Repetition};
pub use interval::{Every, Interval};
pub use ledger::Notice;
pub use overview::TaskStatus;
pub use policy::{CatchUp, Policy, Retry};
pub use presence::{Presence, Role};
pub use repeating::every_of;
pub use running::{LeaseName, RunNote, Running};
pub use slots::{Activity, BOUNDS, Grain, Histogram, Histograms};
pub use tally::Tally;
