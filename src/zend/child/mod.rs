//! Runs PHP code in a forked child as if it were a script of its own, leaving alone all that
//! belongs to the parent.

mod between_runs;
mod collection;
mod modules;
mod objects;
mod script;

pub use between_runs::{end_output_buffers, heap_limit, heap_size};
pub use collection::prepare_to_fork;
pub(super) use modules::note_signal_handler;
pub use script::{Life, ScriptEnd, describe};
