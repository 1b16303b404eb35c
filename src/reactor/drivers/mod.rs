//! The three ways in which a script has its rounds run: by our loop, by a signal, or by its own loop.

pub mod event_loop;
pub mod polling;
pub mod signal;
