//! A store keeps microseconds, which a Redis score holds exactly.

use derive_more::{Add, AddAssign, Div, Mul, Neg, Sub};
use serde::{Deserialize, Serialize};

use crate::timer::Nanos;

/// A length of time, or a time since 1970 on the store's clock.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Add,
    AddAssign,
    Sub,
    Mul,
    Div,
    Neg,
)]
pub struct Micros(pub i64);

pub const MILLISECOND: Micros = Micros(1000);
pub const SECOND: Micros = Micros(1_000_000);

impl Micros {
    pub const ZERO: Self = Self(0);
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(SECOND.0))
    }

    /// Rounded down.
    pub const fn whole_seconds(self) -> i64 {
        self.0.div_euclid(SECOND.0)
    }

    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

pub fn micros(nanos: Nanos) -> Micros {
    Micros(nanos.0.div_euclid(1000))
}

pub fn nanos(micros: Micros) -> Nanos {
    Nanos(micros.0.saturating_mul(1000))
}

pub fn seconds(micros: Micros) -> f64 {
    micros.0 as f64 / SECOND.0 as f64
}
