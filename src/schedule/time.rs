//! A store keeps microseconds, which a Redis score holds exactly.

use crate::timer::Nanos;

/// A length of time, or a time since 1970 on the store's clock.
pub type Micros = i64;

pub const SECOND: Micros = 1_000_000;

pub fn micros(nanos: Nanos) -> Micros {
    nanos.div_euclid(1000)
}

pub fn nanos(micros: Micros) -> Nanos {
    micros.saturating_mul(1000)
}

pub fn seconds(micros: Micros) -> f64 {
    micros as f64 / SECOND as f64
}
