//! A `Scheduler`, and the worker that runs its tasks.
//!
//! The worker is a source of events with one *lane* for each task, and the *rota* says whose turn is
//! next. A lane claims entries, and its *executor* carries out the attempts: there is one for each mode.
//! A claim that this process has is a *tenure*, which the *steward*'s native threads look after while
//! PHP is busy. What a run's end means is for the rules in [`schedule`](crate::schedule) to say.
//!
//! The locks of those threads may be taken for good in a forked child, which so never touches a worker.

mod access;
mod calendars;
mod capacity;
mod claims;
mod control;
mod definitions;
mod desk;
mod ending;
mod executor;
mod fault;
mod forked;
mod in_worker;
mod lane;
mod lanes;
mod loan;
mod lookout;
mod observer;
mod opening;
mod orders;
mod outbox;
pub mod payload;
mod prospect;
mod remark;
mod report;
mod reserved;
mod reserver;
mod reused;
mod roster;
mod rota;
mod run_input;
mod run_object;
mod run_watch;
mod sealing;
mod seat;
mod settings;
mod shared;
mod source;
mod state;
mod steward;
mod task;
mod tender;
mod tenure;
mod through;
mod troubles;
mod turn;
mod witness;

pub use calendars::{PhpCalendars, cron_schedule, zone_name};
pub use control::{run, start, while_loading};
pub use ending::{ending, status_of};
pub use observer::{Observer, OnFinish};
pub use remark::{GIVE_UP, RETRY_AFTER};
pub use reserved::{Disposal, Reservation};
pub use reserver::close_reservers;
pub use run_object::{RUN_CLASS, fill_run};
pub use state::Scheduler;
pub use task::{Mode, Task, Timetable};
pub use witness::note_completing;
