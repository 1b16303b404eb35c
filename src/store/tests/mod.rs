//! What each kind of store must do. `rig` runs a test on all of them.

mod backlog;
mod bell;
mod completing;
mod counts;
mod entries;
mod history;
mod hosts;
mod leases;
mod limits;
mod listing;
mod model;
mod packed;
mod redis;
pub mod rig;
mod series;
mod servers;
mod shop;
mod steps;
mod tables;
mod tasks;
mod transactions;
