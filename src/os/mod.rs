//! Clocks, signals, descriptors and processes. Times are nanoseconds on the clock that is named.

#![allow(unsafe_code)]

pub mod axe;
#[allow(dead_code)]
pub mod chime;
pub mod clock;
pub mod descriptor;
pub mod file;
pub mod fork;
pub mod fork_gate;
pub mod fork_lock;
pub mod memory;
pub mod process;
pub mod signal;
mod signal_timer;
pub mod touch;
mod waker;

pub use signal_timer::SignalTimer;
pub use waker::Waker;

/// The system's words for an error, without Rust's "(os error 2)".
pub fn describe(error: &std::io::Error) -> String {
    match error.raw_os_error() {
        Some(number) => nix::errno::Errno::from_raw(number).desc().into(),
        None => error.to_string(),
    }
}
