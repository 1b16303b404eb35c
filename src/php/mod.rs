//! The PHP classes. Each file reads like its stub.

mod cli;
mod command;
mod cron;
mod dashboard;
mod deadline;
mod duration;
mod entry;
mod entry_iterator;
mod exceptions;
mod job;
mod job_result;
mod key_node;
mod lock;
mod min_heap;
mod min_heap_node;
mod priority_map;
mod reservation;
mod retry_after;
mod run;
mod scheduler;
mod scheduler_entries;
mod scheduler_series;
mod scheduler_tasks;
mod scheduler_through;
mod scheduler_views;
mod shared;
mod timer;

use crate::zend::Startup;

pub fn declare(startup: &Startup) {
    exceptions::declare(startup);
    min_heap_node::declare(startup);
    key_node::declare(startup);
    min_heap::declare(startup);
    priority_map::declare(startup);
    timer::declare(startup);
    cron::declare(startup);
    lock::declare(startup);
    deadline::declare(startup);
    command::declare(startup);
    job_result::declare(startup);
    job::declare(startup);
    run::declare(startup);
    reservation::declare(startup);
    retry_after::declare(startup);
    entry::declare(startup);
    entry_iterator::declare(startup);
    scheduler::declare(startup);
    dashboard::declare(startup);
    cli::declare(startup);
}
