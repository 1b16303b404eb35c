//! How long a lease is known to last. The holder reads it, and the renewer extends it.

use std::sync::Mutex;

use super::clock::now;
use super::mutex::lock;
use crate::os::Nanos;

pub struct Lease {
    length: Nanos,
    may_be_late: bool,
    state: Mutex<State>,
}

struct State {
    until: Nanos,
    is_lost: bool,
    notify: Option<Box<dyn Fn(Nanos) + Send>>,
}

impl Lease {
    /// One that is over for good once its time has passed, whatever a late answer says. `asked` is from
    /// before the request that got it was sent, so that it ends here no later than on the server.
    pub fn strict(length: Nanos, asked: Nanos) -> Self {
        let state = State { until: asked.saturating_add(length), is_lost: false, notify: None };
        Self { length, may_be_late: false, state: Mutex::new(state) }
    }

    /// One that is still renewed after its time has passed, until the server says that it is gone.
    pub fn lenient(length: Nanos, asked: Nanos) -> Self {
        Self { may_be_late: true, ..Self::strict(length, asked) }
    }

    pub fn length(&self) -> Nanos {
        self.length
    }

    /// In the past once it is lost.
    pub fn until(&self) -> Nanos {
        lock(&self.state).until
    }

    pub fn is_valid(&self) -> bool {
        let state = lock(&self.state);
        now() < state.until
    }

    /// Whether nothing can extend it any more.
    pub fn is_lost(&self) -> bool {
        self.is_over(&lock(&self.state))
    }

    /// `notify` gets [`Self::until`] now, and after each extension and the loss. It must neither block
    /// nor use this lease.
    pub fn on_change(&self, notify: Box<dyn Fn(Nanos) + Send>) {
        let mut state = lock(&self.state);
        notify(state.until);
        state.notify = Some(notify);
    }

    /// The server no longer has it, so someone else may.
    pub fn lose(&self) {
        self.change(|state| (state.until, state.is_lost) = (state.until.min(now()), true));
    }

    /// The holder gives it up, and hears no more of it.
    pub fn end(&self) {
        *lock(&self.state) = State { until: Nanos::ZERO, is_lost: true, notify: None };
    }

    /// When a third of it has gone.
    pub(super) fn renew_at(&self) -> Nanos {
        self.until() - self.length + self.length / 3
    }

    pub(super) fn extend(&self, asked: Nanos) {
        self.change(|state| state.until = asked.saturating_add(self.length));
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        if !self.is_over(&state) {
            change(&mut state);
            state.notify.iter().for_each(|notify| notify(state.until));
        }
    }

    fn is_over(&self, state: &State) -> bool {
        state.is_lost || !self.may_be_late && now() >= state.until
    }
}
