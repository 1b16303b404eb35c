//! The connections that a thread keeps from call to call, and so from one web request to the next.

use std::cell::RefCell;
use std::mem;
use std::time::{Duration, Instant};

use super::driver::Gate;
use super::mysql::Mysql;
use super::postgres::Postgres;
use super::settings::{DatabaseUrl, TlsMode, Vendor};
use super::wire::{Sent, Wire};
use crate::net::deadline::briefly;
use crate::os::descriptor::Placeholders;
use crate::os::fork;

/// A process that serves many tenants, each with a URL, must not run out of descriptors.
const MOST: usize = 16;

/// A connection that has been idle this long may have died unnoticed, so it is tried first.
const LONG_IDLE: Duration = Duration::from_secs(5);

thread_local! {
    /// The one that was used last is last.
    static IDLE: RefCell<Vec<Session>> = const { RefCell::new(Vec::new()) };
}

pub struct Session {
    url: DatabaseUrl,
    wire: Option<Box<dyn Wire>>,
    generation: u32,
    last_used: Instant,
}

impl Session {
    pub fn open(url: &DatabaseUrl, deadline: Instant) -> Sent<Self> {
        let _placeholders = Placeholders::new()?;
        let wire: Box<dyn Wire> = match url.vendor() {
            Vendor::Postgres => Box::new(Postgres::open(url, gate_of(url), deadline)?),
            Vendor::Mysql => Box::new(Mysql::open(url, gate_of(url), deadline)?),
        };
        Ok(Self { url: url.clone(), wire: Some(wire), generation: fork::generation(), last_used: Instant::now() })
    }

    /// This thread's for the URL, if it has one that seems alive.
    pub fn take_kept(url: &DatabaseUrl, deadline: Instant) -> Option<Self> {
        let kept = IDLE.try_with(|idle| {
            let mut idle = idle.borrow_mut();
            idle.retain(|session| session.generation == fork::generation());
            idle.iter().rposition(|session| session.url == *url).map(|index| idle.remove(index))
        });
        let mut session = kept.ok()??;
        let is_recent = session.last_used.elapsed() < LONG_IDLE;
        (is_recent || session.wire().run_script("SELECT 1", briefly(deadline)).is_ok()).then_some(session)
    }

    pub fn keep(mut self) {
        self.last_used = Instant::now();
        _ = IDLE.try_with(|idle| {
            let mut idle = idle.borrow_mut();
            if idle.len() == MOST {
                idle.remove(0);
            }
            idle.push(self);
        });
    }

    pub fn wire(&mut self) -> &mut dyn Wire {
        self.wire.as_deref_mut().expect("not dropped")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        match self.wire.take() {
            Some(wire) if self.generation == fork::generation() => gate_of(&self.url).pass(|| wire.close()),
            // Its socket and its runtime's epoll are shared with the parent, whose they stay.
            inherited => mem::forget(inherited),
        }
    }
}

/// For a process that is about to end without destroying its threads' state.
pub fn close_kept() {
    _ = IDLE.try_with(RefCell::take);
}

pub fn gate_of(url: &DatabaseUrl) -> Gate {
    Gate { may_use_tls: url.settings().tls.mode != TlsMode::Disable }
}
