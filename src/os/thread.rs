//! Native threads beside PHP's.

use std::io;
use std::thread::{Builder, JoinHandle};

use super::signal::Blocked;

/// Starts a thread that takes no signals, since those are for PHP's thread.
pub fn spawn<T: Send + 'static>(name: &str, body: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    let _inherited_by_the_thread = Blocked::all();
    Builder::new().name(name.into()).spawn(body)
}
