//! Runs the client crates' futures on the caller's thread.

use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::time::Instant;

use openssl::error::ErrorStack;
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout_at;

use super::wire::{Fault, Sent};
use crate::os::descriptor::Placeholders;
use crate::os::fork_gate::{InOpenSsl, NoFork};

pub struct Driver {
    runtime: Runtime,
    gate: Gate,
}

/// Keeps forks away from the steps of a connection, but not from its waits.
#[derive(Clone, Copy)]
pub struct Gate {
    pub may_use_tls: bool,
}

impl Gate {
    pub fn pass<T>(self, step: impl FnOnce() -> T) -> T {
        let (_no_fork, in_openssl) = (NoFork::enter(), self.may_use_tls.then(InOpenSsl::enter));
        if in_openssl.is_some() {
            // An error that PHP's own use of OpenSSL left on this thread would pass for ours.
            drop(ErrorStack::get());
        }
        step()
    }
}

impl Driver {
    pub fn new(gate: Gate) -> io::Result<Self> {
        let (_no_fork, _placeholders) = (NoFork::enter(), Placeholders::new()?);
        Ok(Self { runtime: Builder::new_current_thread().enable_all().build()?, gate })
    }

    /// Nothing is begun once the deadline has passed.
    pub fn wait<T>(&self, deadline: Instant, future: impl Future<Output = Sent<T>>) -> Sent<T> {
        let (mut future, mut answer) = (pin!(Some(future)), Err(Fault::Silent));
        if Instant::now() < deadline {
            let steps = poll_fn(|context| self.gate.pass(|| future.as_mut().as_pin_mut().expect("set").poll(context)));
            answer = self.runtime.block_on(async { timeout_at(deadline.into(), steps).await }).unwrap_or(answer);
        }
        self.gate.pass(|| future.set(None));
        answer
    }
}
