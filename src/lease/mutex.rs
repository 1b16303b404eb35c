//! std's mutex, without its poison.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere must not keep a lease from being renewed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
