//! The boot clock, which a test can replace on its own thread.

use crate::os::Nanos;
use crate::os::clock::Clock;

#[cfg(test)]
thread_local! {
    pub static FAKE: std::cell::Cell<Option<Nanos>> = const { std::cell::Cell::new(None) };
}

pub fn now() -> Nanos {
    #[cfg(test)]
    if let Some(now) = FAKE.get() {
        return now;
    }
    Clock::Boot.now()
}
