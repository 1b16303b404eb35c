//! `mexti run`.
//!
//! PHP can't unload code, so a reload takes a new process. The one that the user starts is therefore
//! a *supervisor*, which never reads FILE: it gets the signals, reaps orphans, and starts *workers*.
//! On SIGHUP it starts a new worker, and retires the old one only once the new one is ready. The old
//! one stays until its runs are recorded. Both use one store, whose leases keep runs from doubling.

mod control;
mod errands;
mod event;
mod log;
mod messages;
mod server;
mod supervisor;
mod watch;
mod witness;
mod work;

use crate::cli::arguments::RunOptions;
use crate::cli::failure::{Failure, Result};
use crate::os::relaunch::{self, Line};

pub fn run(options: &RunOptions) -> Result<()> {
    match relaunch::find_parent().map_err(Failure::cannot("start a worker"))? {
        Some((note, socket)) if note == messages::SERVER => server::serve(options, socket),
        Some((note, socket)) => {
            let line = Line::new(socket.into()).map_err(Failure::cannot("start a worker"))?;
            work::work(options, line, note == messages::FIRST)
        }
        None => supervisor::supervise(options),
    }
}
