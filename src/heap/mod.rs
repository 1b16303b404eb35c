//! An indexed d-ary min-heap.
//!
//! Invariant: no entry comes out after any of its children.
//!
//! Every change has two steps. A [`plan`] only compares, and names one destination; it may fail,
//! or never return, with the heap untouched. The methods of [`Heap`] then move entries without comparing.
//!
//! The owner of an entry keeps its index, as reported to `moved`. An entry that rises to make room
//! for another is not reported: that would be a cache miss on each level of each extraction. So an
//! entry is at its reported index or at an ancestor of that, where [`Heap::locate`] finds it.

mod array;
mod buckets;
mod by_rank;
mod hash_table;
mod id_heap;
#[cfg(test)]
mod id_heap_tests;
mod id_index;
mod key;
pub mod plan;
mod ranked;
mod slots;
#[cfg(test)]
mod tests;

pub use array::{Full, Heap};
pub use by_rank::{ARITY, Ranked};
pub use id_heap::{Found, IdHeap};
pub use id_index::Digest;
pub use key::{Key, Rank};
pub use ranked::{Indexes, Place, RankedHeap};

pub use crate::os::memory::{BigVec, OwnMapping, give_back};
