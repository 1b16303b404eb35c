//! The rules and both stores, against models, on a clock that the tests set.

mod cron;
mod entries;
mod packed;
mod rig;
