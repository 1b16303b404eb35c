//! What each kind of store must do. `rig` runs a test on all of them.

mod bell;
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
mod steps;
mod tasks;
