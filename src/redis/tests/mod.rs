//! The client against servers that fail on cue. php-tests/redis has it against real ones.

mod client;
mod cluster;
mod errors;
mod mock;
mod patience;
mod url;
