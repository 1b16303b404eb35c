//! The counts behind the charts. What a slot stands for is a rule, and no store's concern.

use super::name::Name;

/// A task, or with `None` the namespace as a whole.
pub type Counted = Option<Name>;

/// One of a fixed number of places, each of which adds up four numbers for one period at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub number: u32,
    pub period: i64,
    pub sums: [i64; 4],
}
