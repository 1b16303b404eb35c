//! Clocks, signals, descriptors and processes. Times are on the clock that is named.

#![allow(unsafe_code)]

pub mod chime;
pub mod clock;
pub mod console;
pub mod descendants;
pub mod descriptor;
mod error;
pub mod file;
pub mod fork;
pub mod fork_gate;
pub mod fork_lock;
pub mod group;
pub mod inherited;
pub mod local_time;
pub mod log_queue;
pub mod marks;
pub mod memory;
mod nanos;
pub mod process;
pub mod program;
pub mod relaunch;
pub mod room;
#[cfg(not(php_zts))]
pub mod segment;
pub mod shared_memory;
pub mod signal;
mod signal_timer;
pub mod socket;
pub mod stream_log;
pub mod streams;
mod thread;
pub mod title;
pub mod touch;
pub mod trap;
pub mod tripwire;
pub mod user;
pub mod variables;
mod waker;
pub mod watchdog;

pub use error::describe;
pub use nanos::{MILLISECOND, Nanos, SECOND};
pub use signal_timer::SignalTimer;
pub use thread::spawn;
pub use waker::Waker;
