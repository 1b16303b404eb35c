//! The rounds on a fake clock and backend, and the threads on the real clock.

mod rounds;
mod threads;
