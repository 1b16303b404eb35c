//! Keeps the drivers that wait outside our code, on a stream or for a signal, set to the next
//! deadline.

use super::timers::with_queue;
use super::{alarm, clock, job, stream};
use crate::timer::Wake;

/// When there is next something to dispatch, on the system's clocks.
pub(super) fn next() -> Wake {
    clock::to_system(with_queue(|queue| queue.wake())).or(job::started::wake())
}

/// Call it after any change to what [`next`] gives, and when a dispatch begins or ends.
#[inline]
pub(super) fn update() {
    if stream::exists() {
        stream::update();
    }
    if alarm::exists() {
        alarm::update();
    }
}
