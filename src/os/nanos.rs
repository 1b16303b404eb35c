//! Time in nanoseconds.

use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use derive_more::{Add, AddAssign, Div, Mul, Neg, Sub};

/// A length of time, or a time on the clock that its context names.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Add,
    AddAssign,
    Sub,
    Mul,
    Div,
    Neg,
    BorshSerialize,
    BorshDeserialize,
)]
pub struct Nanos(pub i64);

pub const MILLISECOND: Nanos = Nanos(1_000_000);
pub const SECOND: Nanos = Nanos(1_000_000_000);

impl Nanos {
    pub const ZERO: Self = Self(0);
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    #[inline]
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(MILLISECOND.0))
    }

    #[inline]
    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(SECOND.0))
    }

    /// Rounded down.
    #[inline]
    pub const fn whole_seconds(self) -> i64 {
        self.0.div_euclid(SECOND.0)
    }

    #[inline]
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Zero for a negative length.
    pub fn duration(self) -> Duration {
        Duration::from_nanos(self.0.max(0).cast_unsigned())
    }
}
