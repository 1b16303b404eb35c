//! Shares the time of one call among its steps.

use std::time::{Duration, Instant};

use super::error::{Error, Result};
pub use crate::net::deadline::{briefly, halfway, left};

/// For a whole call: looking up, connecting, redirections and the answer.
pub const TIMEOUT: Duration = Duration::from_secs(5);

/// Tries each briefly. If none works, the first that was silent gets the time that is left, as it
/// may only be slow. The one that works is moved to the front.
pub fn first_that_works<C, T>(
    candidates: &mut [C],
    deadline: Instant,
    mut attempt: impl FnMut(&C, Instant) -> Result<T>,
) -> Result<T> {
    let (mut silent, mut errors) = (None, Vec::new());
    for index in 0..candidates.len() {
        let is_last_hope = index + 1 == candidates.len() && silent.is_none();
        match attempt(&candidates[index], if is_last_hope { deadline } else { briefly(deadline) }) {
            Ok(found) => {
                candidates.rotate_left(index);
                return Ok(found);
            }
            Err(Error::Timeout) if !is_last_hope => silent = silent.or(Some(index)),
            Err(error) => errors.push(error),
        }
    }
    // A wrong password says more than a server that is down.
    match (errors.into_iter().min_by_key(Error::is_passing), silent) {
        (Some(error), _) if !error.is_passing() => Err(error),
        (_, Some(index)) => attempt(&candidates[index], deadline),
        (error, None) => Err(error.unwrap_or(Error::Timeout)),
    }
}
