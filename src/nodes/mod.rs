//! The state behind `MinHeap` and its nodes, and behind `PriorityMap`.
//!
//! A heap owns its nodes, and each node has a weak link back: which heap, and at what index.
//! Destructors may call back in, so a node is unlinked before it is released, and released last.

mod any_node;
mod compared;
mod dry_run;
mod error;
pub mod format;
mod heap;
mod key;
mod keyed;
mod link;
mod map;
mod map_entries;
pub mod map_format;
mod shortcut;
mod state;

pub use any_node::AnyNode;
pub use error::Error;
pub use keyed::Ties;
pub use map::PriorityMap;
pub use state::{KeyNode, MinHeap, Node};
