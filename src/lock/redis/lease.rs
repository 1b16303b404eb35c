//! How long a lease is known to last. The holder reads it, and the renewing thread extends it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::redis::Request;

pub struct Lease {
    pub renewal: Request,
    /// In nanoseconds.
    pub ttl: Nanos,
    state: Mutex<State>,
}

struct State {
    /// On the boot clock. Once it has passed, the lease is over for good, whatever a late answer says.
    until: Nanos,
    notify: Option<Box<dyn Fn(Nanos) + Send>>,
}

impl Lease {
    /// `asked` is from before the request that got the lease was sent.
    pub fn new(renewal: Request, ttl: Nanos, asked: Nanos) -> Self {
        Self { renewal, ttl, state: Mutex::new(State { until: asked + ttl, notify: None }) }
    }

    pub fn until(&self) -> Nanos {
        self.state().until
    }

    pub fn is_valid(&self) -> bool {
        let state = self.state();
        Clock::Boot.now() < state.until
    }

    /// When a third of it has gone.
    pub fn renew_at(&self) -> Nanos {
        self.until() - self.ttl + self.ttl / 3
    }

    pub fn renewed(&self, asked: Nanos) {
        self.change(asked + self.ttl);
    }

    /// Redis no longer has it, so someone else may.
    pub fn lost(&self) {
        self.change(Clock::Boot.now());
    }

    /// The holder gives it up.
    pub fn end(&self) {
        *self.state() = State { until: Nanos::ZERO, notify: None };
    }

    pub fn on_change(&self, notify: Box<dyn Fn(Nanos) + Send>) {
        self.state().notify = Some(notify);
    }

    fn change(&self, until: Nanos) {
        let mut state = self.state();
        if Clock::Boot.now() < state.until {
            state.until = until;
            state.notify.iter().for_each(|notify| notify(until));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
