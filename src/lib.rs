//! The PHP extension mexti. docs/architecture.md explains how its modules fit together.

mod cli;
mod dashboard;
mod heap;
mod job;
mod lease;
mod lock;
mod net;
mod nodes;
mod os;
mod pdo;
mod php;
mod reactor;
mod redis;
mod schedule;
mod store;
mod text;
mod timer;
mod worker;
mod zend;

use reactor::Reactor;
use reactor::drivers::signal;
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
        // Releasing a value may be fatal, so everything is taken out before anything is released.
        drop((reactor::with(Reactor::end_request), job::context::end_request()));
    }

    fn after_request() {
        job::locks::end_request();
        job::deadline::end_request();
        worker::close_reservers();
        pdo::forget_cause();
        os::log_queue::flush_all();
    }

    fn interrupted() -> Option<String> {
        job::deadline::take_error()
    }

    fn signals_checked(by: SignalCheck) -> Result<()> {
        reactor::with(|reactor| signal::signals_checked(reactor, by))
    }

    fn takes_signal_handler(number: i64, handler: &Value) -> Result<bool> {
        reactor::with(|reactor| signal::takes_handler(reactor, number, handler))
    }
}
