//! A `Scheduler`, and the worker that runs its tasks.
//!
//! The worker is a source of events with one *lane* for each task. A lane claims entries, its
//! *runner* starts them, and each lease is a *hold*, which the *renewer*, a native thread, keeps
//! alive. What a run's end means is for the rules in [`schedule`](crate::schedule) to say.
//!
//! The renewer's locks may be taken for good in a forked child, which so never touches a worker.

mod access;
mod calendars;
mod control;
mod hold;
mod lane;
mod launch;
mod opening;
pub mod payload;
mod renewer;
mod report;
mod run_object;
mod runner;
mod shared;
mod source;
mod state;
mod task;
mod underway;

pub use calendars::{PhpCalendars, cron_schedule, zone_name};
pub use control::{run, start, while_loading};
pub use report::{ending, status_of};
pub use run_object::{RUN_CLASS, fill_run};
pub use state::{Observer, OnFinish, Scheduler};
pub use task::{Mode, Task, Timetable};
