//! `MinHeap` and its nodes.
//!
//! A heap owns its nodes. Each node holds a weak [`link::Link`] back: which heap, and what index.

mod compared;
mod dry_run;
mod entry;
mod format;
mod key_node;
mod link;
mod min_heap;
mod node;
mod shortcut;
mod store;

use crate::zend::Startup;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The node is in no heap")]
    InNoHeap,
    #[error("The node is in another heap")]
    InAnotherHeap,
    #[error("A heap holds either KeyNodes or nodes with their own compare(), not both")]
    Mixed,
    #[error("Cannot change a heap while compare() is running on its nodes")]
    Comparing,
    #[error("The heap was changed while compare() was running on its nodes")]
    Overtaken,
    #[error("Invalid serialized data for {class}: {cause}")]
    Malformed { class: String, cause: String },
}

pub fn declare(startup: &Startup) {
    node::declare(startup);
    key_node::declare(startup);
    min_heap::declare(startup);
}
