//! Shares the time until a deadline among the steps of a call.

use std::time::{Duration, Instant};

/// For a server that has others waiting behind it.
const FIRST_TRY: Duration = Duration::from_secs(1);

pub fn left(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

/// The deadline for a step that must leave time for another.
pub fn halfway(deadline: Instant) -> Instant {
    deadline - left(deadline) / 2
}

/// The deadline for a step that is quick if it works at all.
pub fn briefly(deadline: Instant) -> Instant {
    halfway(deadline).min(Instant::now() + FIRST_TRY)
}
