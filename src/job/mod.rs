//! Runs of a task in a child process, the request's locks, and `Deadline`.
//!
//! A [`Run`] has three processes. The script forks a *keeper*, and the keeper forks the *task*. A
//! process that runs PHP can exec, block signals or be killed, so it is the keeper that holds the
//! lock, keeps the time, ends what is left of the run and reports. It does so even if the script dies.

mod capture;
mod channel;
pub mod context;
mod custody;
pub mod deadline;
pub mod foreground;
mod keeper;
pub mod locks;
mod messages;
mod occurrence;
mod outcome;
mod plan;
mod run;
mod setup;
pub mod started;
mod state;
mod task;
mod waiter;

pub use occurrence::{Occurrence, date_at};
pub use outcome::{Outcome, SkipReason, Status};
pub use plan::{Body, Plan};
pub use run::{Leash, Run};
pub use state::{Job, Settings, Work};

pub use crate::os::program::Program;
