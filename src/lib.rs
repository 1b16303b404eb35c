//! The PHP extension mexti. docs/architecture.md explains how its modules fit together.

mod heap;
mod lock;
mod os;
mod php;
mod runtime;
mod timer;
mod zend;

use zend::{Extension, Result, SignalCheck, Startup, Value};

struct Mexti;

zend::export!(Mexti);

impl Extension for Mexti {
    fn declare(startup: &Startup) {
        os::fork::watch();
        php::declare(startup);
    }

    fn end_request() {
        runtime::end_request();
    }

    fn interrupted() {
        runtime::deadline::interrupted();
    }

    fn signals_checked(by: SignalCheck) {
        runtime::alarm::signals_checked(by);
    }

    fn takes_signal_handler(signal: i64, handler: &Value) -> Result<bool> {
        runtime::alarm::takes_handler(signal, handler)
    }
}
