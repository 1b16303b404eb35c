//! Runs of a task in a child process, the request's locks, and `Deadline`.
//!
//! A [`Run`] has three processes. The script forks a *keeper*, and the keeper forks the *task*. A
//! process that runs PHP can exec, block signals or be killed, so it is the keeper that holds the
//! lock, keeps the time, ends what is left of the run and reports. It does so even if the script dies.
//!
//! A [`ReusedChild`] is a task that takes many runs, which its worker gives it on a [tray].

mod board;
mod capture;
mod channel;
pub mod context;
mod custody;
pub mod deadline;
pub mod foreground;
mod keeper;
mod leash;
mod lines;
pub mod locks;
mod messages;
mod occurrence;
mod outcome;
mod plan;
mod relay;
mod reused;
mod run;
mod serving;
mod setup;
pub mod started;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod tray;
mod verdict;
mod waiter;
mod ward;

pub use leash::Leash;
pub use lines::Lines;
pub use occurrence::{Occurrence, date_at};
pub use outcome::{Outcome, Remark, SkipReason, Status};
pub use plan::{Body, Plan};
pub use reused::{Finished, ReusedChild};
pub use run::Run;
pub use state::{Job, Settings, Work};
pub use tray::LONGEST_BATCH;

pub use crate::os::program::Program;
