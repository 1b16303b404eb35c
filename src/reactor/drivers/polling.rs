//! For a script that calls `Timer::dispatch()` itself: when to call it. Also the frozen clock's driver.

use crate::reactor::error::Error;
use crate::reactor::state::Reactor;
use crate::timer::Nanos;
use crate::zend::{Result, Stream, engine};

/// How often a caller that only sleeps looks for what no clock announces, such as the end of a job.
pub(super) const POLL: Nanos = Nanos::from_millis(50);

/// How many rounds [`advance`] runs at one instant before it takes them for an endless chain.
const MAX_ROUNDS_AT_ONCE: u32 = 1_000_000;

/// How long to sleep before the next dispatch. `None` if there is nothing to wait for.
pub fn next_delay(reactor: &Reactor) -> Option<Nanos> {
    let poll = reactor.sources.any_pending().then_some(POLL);
    let delay = reactor.due().delay(reactor.clock.now()).into_iter().chain(poll).min()?;
    // Nothing can run until the script resumes that fiber, and only the script knows when it will.
    Some(if reactor.progress.is_parked() { delay.max(POLL) } else { delay })
}

pub fn stream(reactor: &Reactor) -> Result<Stream> {
    engine::require_request()?;
    Ok(reactor.change(|| reactor.readiness.stream(&reactor.sources)).map_err(Error::System)?)
}

/// Moves the frozen clock on, stopping on the way wherever something is due.
pub fn advance(reactor: &Reactor, by: Nanos) -> Result<usize> {
    let end = reactor.clock.frozen().ok_or(Error::NotFrozen)?.steady.saturating_add(by);
    if reactor.progress.is_in_round() {
        return Err(Error::Nested("advance").into());
    }
    let (mut ran, mut rounds_at_once) = (0, 0);
    while let Some(now) = reactor.clock.frozen() {
        let left = (end - now.steady).max(Nanos::ZERO);
        let next = reactor.due().delay(now).filter(|&delay| delay <= left);
        reactor.change(|| reactor.clock.freeze_at(now.plus(next.unwrap_or(left))));
        rounds_at_once = match next {
            None => break,
            Some(Nanos::ZERO) if rounds_at_once == MAX_ROUNDS_AT_ONCE => return Err(Error::Livelock.into()),
            Some(Nanos::ZERO) => rounds_at_once + 1,
            Some(_) => 0,
        };
        ran += reactor.dispatch()?;
    }
    Ok(ran)
}
