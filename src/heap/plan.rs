//! Finds where an entry belongs, without moving anything. Each plan takes O(log n) comparisons.

use std::hint::select_unpredictable;
use std::ops::Range;

/// Compares entries by their indexes.
pub trait Order {
    type Error;

    /// Whether the entry at `a` comes out after the entry at `b`.
    fn after(&mut self, a: usize, b: usize) -> Result<bool, Self::Error>;

    /// A hint that the grandchildren of an entry, which start at this index if it has any, are
    /// about to be compared. Waiting for memory is most of the cost of a large heap.
    #[inline]
    fn prefetch(&self, _grandchildren: usize) {}

    /// The sibling that comes out first; among equals, the rightmost.
    #[inline(always)]
    fn earliest(&mut self, siblings: Range<usize>) -> Result<usize, Self::Error> {
        let mut best = siblings.start;
        for next in siblings.start + 1..siblings.end {
            best = select_unpredictable(self.after(next, best)?, best, next);
        }
        Ok(best)
    }
}

/// Where a new entry belongs. The order knows that entry by the index `len`.
#[inline]
pub fn insertion<const ARITY: usize, O: Order>(order: &mut O, len: usize) -> Result<usize, O::Error> {
    rise::<ARITY, O>(order, len, len)
}

/// Where the entry at `index` belongs now that its order may have changed.
#[inline]
pub fn adjustment<const ARITY: usize, O: Order>(order: &mut O, len: usize, index: usize) -> Result<usize, O::Error> {
    let mut at = rise::<ARITY, O>(order, index, index)?;
    if at != index {
        return Ok(at);
    }
    // Top-down, since an adjusted entry usually ends near where it began.
    while let Some(children) = children::<ARITY>(at, len) {
        order.prefetch(first_child::<ARITY>(children.start));
        let child = order.earliest(children)?;
        if !order.after(index, child)? {
            break;
        }
        at = child;
    }
    Ok(at)
}

/// Where the last entry belongs once the entry at `index`, which is never compared, is gone.
#[inline]
pub fn removal<const ARITY: usize, O: Order>(order: &mut O, len: usize, index: usize) -> Result<usize, O::Error> {
    removal_above::<ARITY, O>(order, len, index, len - 1)
}

/// As [`removal`], but blind to the entries from `floor` on, which must not part siblings.
#[inline]
pub fn removal_above<const ARITY: usize, O: Order>(
    order: &mut O,
    len: usize,
    index: usize,
    floor: usize,
) -> Result<usize, O::Error> {
    let last = len - 1;
    if index == last {
        return Ok(index);
    }
    let mut at = rise::<ARITY, O>(order, last, index)?;
    if at != index {
        return Ok(at);
    }
    // Bottom-up, since the last entry usually belongs near the leaves: that saves the comparison
    // with it on each level of the way down.
    while let Some(children) = children::<ARITY>(at, floor) {
        order.prefetch(first_child::<ARITY>(children.start));
        at = order.earliest(children)?;
    }
    while at != index && !order.after(last, at)? {
        at = parent::<ARITY>(at);
    }
    Ok(at)
}

/// The highest place, from `at` upwards, that the entry at `entry` may take.
#[inline]
fn rise<const ARITY: usize, O: Order>(order: &mut O, entry: usize, mut at: usize) -> Result<usize, O::Error> {
    while at > 0 && order.after(parent::<ARITY>(at), entry)? {
        at = parent::<ARITY>(at);
    }
    Ok(at)
}

#[inline]
pub const fn parent<const ARITY: usize>(index: usize) -> usize {
    (index - 1) / ARITY
}

#[inline]
pub const fn first_child<const ARITY: usize>(index: usize) -> usize {
    index * ARITY + 1
}

#[inline]
fn children<const ARITY: usize>(index: usize, len: usize) -> Option<Range<usize>> {
    let first = first_child::<ARITY>(index);
    (first < len).then(|| first..len.min(first + ARITY))
}
