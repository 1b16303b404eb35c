//! The time as timers see it, which a test may freeze.

use std::cell::Cell;

use super::wake;
use crate::os::clock::Clock;
use crate::timer::{Nanos, Now, Wake};
use crate::zend::{Result, engine};

thread_local! {
    static FROZEN: Cell<Option<Now>> = const { Cell::new(None) };
    /// How far the steady time is ahead of the system's, so that it goes on from where it thawed.
    static LEAD: Cell<Nanos> = const { Cell::new(0) };
}

pub(super) fn system() -> Now {
    Now { steady: Clock::Steady.now(), wall: Clock::Wall.now() }
}

pub(super) fn now() -> Now {
    Now { steady: steady(), wall: wall() }
}

#[inline]
pub(super) fn steady() -> Nanos {
    FROZEN.get().map_or_else(|| Clock::Steady.now().saturating_add(LEAD.get()), |now| now.steady)
}

pub fn wall() -> Nanos {
    FROZEN.get().map_or_else(|| Clock::Wall.now(), |now| now.wall)
}

pub(super) fn frozen() -> Option<Now> {
    FROZEN.get()
}

/// To timers that exist, a given wall time is a step of the wall clock.
pub fn freeze(wall: Option<Nanos>) -> Result<()> {
    engine::require_request()?;
    let now = now();
    // Whole microseconds, as in PHP's dates, so that `at(now())` is exactly now.
    set_frozen(Now { wall: wall.unwrap_or(now.wall - now.wall.rem_euclid(1000)), ..now });
    Ok(())
}

/// Whether both clocks can move on by so much, and stay below `limit`.
pub fn has_room_for(nanos: Nanos, limit: Nanos) -> bool {
    let then = now().plus(nanos);
    then.steady.max(then.wall) < limit
}

pub(super) fn set_frozen(now: Now) {
    FROZEN.set(Some(now));
    wake::update();
}

pub fn unfreeze() {
    if let Some(now) = FROZEN.take() {
        LEAD.set(now.steady - Clock::Steady.now());
        wake::update();
    }
}

/// The same wake-up on the system's clocks.
pub(super) fn to_system(wake: Wake) -> Wake {
    match FROZEN.get() {
        Some(now) if wake.has_come(now) => Wake::AT_ONCE,
        Some(_) => Wake::NEVER,
        None => Wake { steady: wake.steady.map(|at| at.saturating_sub(LEAD.get())), ..wake },
    }
}

pub(super) fn end_request() {
    FROZEN.set(None);
    LEAD.set(0);
}
