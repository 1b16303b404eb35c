//! A lock that is a lease in Redis, which a thread renews for as long as the process lives.

mod lease;
mod scripts;
mod url;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::process;
use std::rc::Rc;
use std::sync::Arc;

use lease::Lease;
use redis::{Cmd, FromRedisValue};
use scripts::Keys;
pub use worker::Server;

use super::{Error, Hold, Holder, Result, Store};
use crate::os::axe::Axe;
use crate::os::clock::Clock;
use crate::os::fork;
use crate::os::process::host_name;

#[derive(Clone)]
pub struct RedisStore {
    server: Rc<Server>,
    name: String,
    keys: Keys,
    /// In nanoseconds.
    ttl: i64,
}

struct RedisHold {
    store: RedisStore,
    owner: String,
    token: i64,
    /// Shared with the thread. After a fork its mutex may be stuck, so a child never touches it.
    lease: Arc<Lease>,
    generation: u32,
}

impl RedisStore {
    pub fn new(server: Rc<Server>, name: &[u8], ttl: i64) -> Self {
        Self { server, name: String::from_utf8_lossy(name).into_owned(), keys: Keys::new(name), ttl }
    }

    fn query<T: FromRedisValue>(&self, command: Cmd) -> Result<T> {
        let reply = self
            .server
            .query(command)
            .and_then(|reply| T::from_redis_value(reply).map_err(|_| "its keys hold other data".into()));
        reply.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: String) -> Error {
        Error::Redis { lock: self.name(), cause }
    }
}

impl Store for RedisStore {
    fn try_acquire(&self) -> Result<Option<Box<dyn Hold>>> {
        let (owner, host) = (new_owner(), host_name());
        // From before the request is sent, so the lease ends here no later than in Redis.
        let asked = Clock::Boot.now();
        let Some(token) = self.query(self.keys.acquire(&owner, self.ttl, &host, process::id()))? else {
            return Ok(None);
        };
        let lease = Arc::new(Lease::new(self.keys.renew(&owner, self.ttl), self.ttl, asked));
        let hold =
            RedisHold { store: self.clone(), owner, token, lease: lease.clone(), generation: fork::generation() };
        if !hold.is_valid() {
            return Err(self.error("the answer took longer than the ttl".into()));
        }
        self.server.keep(lease);
        Ok(Some(Box::new(hold)))
    }

    fn holder(&self) -> Result<Option<Holder>> {
        let (owner, host, pid, since): (Option<String>, _, _, _) = self.query(self.keys.holder())?;
        Ok(owner.map(|_| Holder { host, pid, since }))
    }

    fn name(&self) -> String {
        format!("\"{}\" in Redis at {}", self.name, self.server.label())
    }
}

/// Names one acquisition. A forked child repeats its parent's random keys, but not its pid.
fn new_owner() -> String {
    let half = || RandomState::new().hash_one((process::id(), Clock::Wall.now()));
    format!("{:016x}{:016x}", half(), half())
}

impl RedisHold {
    fn is_ours(&self) -> bool {
        self.generation == fork::generation()
    }
}

impl Hold for RedisHold {
    fn is_valid(&self) -> bool {
        self.is_ours() && self.lease.is_valid()
    }

    fn token(&self) -> i64 {
        self.token
    }

    fn claim(&mut self, occurrence: i64) -> Result<bool> {
        self.store.query(self.store.keys.claim(&self.owner, occurrence))
    }

    fn guard(&self, make: &dyn Fn() -> std::io::Result<Axe>) -> std::io::Result<()> {
        make().map(|axe| self.lease.guard(axe))
    }
}

impl Drop for RedisHold {
    fn drop(&mut self) {
        if !self.is_ours() {
            return mem::forget(self.lease.clone());
        }
        self.lease.end();
        // If this fails, the lease runs out by itself.
        let _ = self.store.server.query(self.store.keys.release(&self.owner));
    }
}
