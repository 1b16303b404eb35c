//! The PHP extension mexti. docs/architecture.md explains how its modules fit together.

mod heap;
mod lock;
mod nodes;
mod os;
mod php;
mod reactor;
mod redis;
#[allow(dead_code, unused_imports)]
mod schedule;
mod timer;
mod zend;

use zend::{Extension, Result, SignalCheck, Startup, Value};

struct Mexti;

zend::export!(Mexti);

impl Extension for Mexti {
    fn declare(startup: &Startup) {
        os::fork::watch();
        os::fork_gate::watch();
        php::declare(startup);
    }

    fn end_request() {
        reactor::end_request();
    }

    fn interrupted() {
        reactor::deadline::interrupted();
    }

    fn signals_checked(by: SignalCheck) {
        reactor::alarm::signals_checked(by);
    }

    fn takes_signal_handler(signal: i64, handler: &Value) -> Result<bool> {
        reactor::alarm::takes_handler(signal, handler)
    }
}
