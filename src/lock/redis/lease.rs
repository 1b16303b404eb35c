//! How long a lease is known to last. The holder reads it, and the renewing thread extends it.

use parking_lot::Mutex;
use redis::Cmd;

use crate::os::axe::{Axe, Times};
use crate::os::clock::Clock;

const LONGEST_RETRY: i64 = 250_000_000;

pub struct Lease {
    pub renewal: Cmd,
    pub ttl: i64,
    state: Mutex<State>,
}

/// Times are on the boot clock.
struct State {
    /// Once this has passed, the lease is over for good, whatever a late answer says.
    until: i64,
    renew_at: i64,
    axe: Option<Axe>,
}

impl Lease {
    /// `asked` is from before the request that got the lease was sent.
    pub fn new(renewal: Cmd, ttl: i64, asked: i64) -> Self {
        Self { renewal, ttl, state: Mutex::new(State { until: asked + ttl, renew_at: asked + ttl / 3, axe: None }) }
    }

    pub fn is_valid(&self) -> bool {
        let state = self.state.lock();
        Clock::Boot.now() < state.until
    }

    pub fn renew_at(&self) -> i64 {
        self.state.lock().renew_at
    }

    pub fn renewed(&self, asked: i64) {
        let mut state = self.state.lock();
        if Clock::Boot.now() < state.until {
            state.renew_at = asked + self.ttl / 3;
            self.set_until(&mut state, asked + self.ttl);
        }
    }

    pub fn retry_soon(&self) {
        self.state.lock().renew_at = Clock::Boot.now() + LONGEST_RETRY.min(self.ttl / 20);
    }

    /// Redis no longer has it, so someone else may.
    pub fn lost(&self) {
        let mut state = self.state.lock();
        let now = Clock::Boot.now();
        state.until = now;
        state.axe.iter().for_each(|axe| axe.set(Times { warning: None, strike: now, backstop: now + self.ttl / 20 }));
    }

    /// The holder gives it up.
    pub fn end(&self) {
        let mut state = self.state.lock();
        (state.until, state.axe) = (0, None);
    }

    pub fn guard(&self, axe: Axe) {
        let mut state = self.state.lock();
        state.axe = Some(axe);
        let until = state.until;
        self.set_until(&mut state, until);
    }

    /// The kernel's timer falls even if this thread hangs. The margin is for dying, and for drift.
    fn set_until(&self, state: &mut State, until: i64) {
        state.until = until;
        let times = Times { warning: None, strike: until - self.ttl / 10, backstop: until - self.ttl / 20 };
        state.axe.iter().for_each(|axe| axe.set(times));
    }
}
