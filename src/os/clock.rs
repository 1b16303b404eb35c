//! The system's clocks.

use nix::sys::time::{TimeSpec, TimeValLike};
use nix::time::ClockId;

use super::nanos::Nanos;

#[derive(Clone, Copy)]
pub enum Clock {
    /// Is never set, and stands still while the machine is suspended.
    Steady,
    /// Is never set, and goes on while the machine is suspended.
    Boot,
    /// Counts from 1970, and may be stepped.
    Wall,
}

impl Clock {
    /// Safe to call in a signal handler.
    #[inline]
    pub fn now(self) -> Nanos {
        Nanos(self.id().now().expect("Linux has these clocks").num_nanoseconds())
    }

    pub(super) fn id(self) -> ClockId {
        match self {
            Self::Steady => ClockId::CLOCK_MONOTONIC,
            Self::Boot => ClockId::CLOCK_BOOTTIME,
            Self::Wall => ClockId::CLOCK_REALTIME,
        }
    }
}

/// As a timer's expiry, in which zero means never and less is refused.
pub(super) fn expiry(at: Option<Nanos>) -> TimeSpec {
    timespec(at.map_or(Nanos::ZERO, |at| at.max(Nanos(1))))
}

pub(super) fn timespec(nanos: Nanos) -> TimeSpec {
    TimeSpec::from_duration(nanos.duration())
}
