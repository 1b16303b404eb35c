//! Taking a lease, and holding it. The caller's thread does all but the renewing.

use std::hash::{BuildHasher, RandomState};
use std::process;
use std::sync::Arc;
use std::time::Instant;

use super::release::release_all;
use super::renewal::{self, Server};
use super::scripts::Keys;
use crate::lease::{Lease, Renewal};
use crate::lock::backend::{Backend, Error, Hold, Holder, Release, Result};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::os::process::host_name;
use crate::os::{self, fork};
use crate::redis::{self, FromRedisValue, Kept, Request, TIMEOUT, Url};

#[derive(Clone)]
pub struct RedisBackend {
    url: Url,
    name: String,
    keys: Keys,
    /// In nanoseconds.
    ttl: Nanos,
}

struct RedisHold {
    backend: RedisBackend,
    owner: String,
    token: i64,
    /// Shared with the thread. After a fork their mutexes may be stuck, so a child takes neither.
    lease: Arc<Lease>,
    renewal: Option<Renewal<Server>>,
    generation: u32,
    has_ended: bool,
}

impl RedisBackend {
    pub fn new(url: Url, name: &[u8], ttl: Nanos) -> Self {
        Self { keys: Keys::new(name, url.is_cluster()), url, name: String::from_utf8_lossy(name).into_owned(), ttl }
    }

    fn run<T: FromRedisValue>(&self, request: &Request) -> Result<T> {
        Kept::client(&self.url).run(request).map_err(|cause| self.error(cause))
    }

    /// The token, and the time from before the request was sent, so that the lease ends here no
    /// later than in Redis.
    fn ask_for_lease(&self, owner: &str, pid: u32) -> redis::Result<Option<(i64, Nanos)>> {
        let request = self.keys.acquire(owner, self.ttl, &host_name(), pid).undone_by(self.keys.release(owner));
        let (mut client, deadline) = (Kept::client(&self.url), Instant::now() + TIMEOUT);
        let mut ask = || {
            let asked = Clock::Boot.now();
            Ok(client.run_until::<Option<i64>>(&request, deadline)?.map(|token| (token, asked)))
        };
        match ask()? {
            // A stall has used up much of the lease, and asking again renews it.
            Some((_, asked)) if Clock::Boot.now() - asked > self.ttl / 3 => ask(),
            answer => Ok(answer),
        }
    }

    fn release(&self, owner: &str) -> Release {
        Release { url: self.url.clone(), request: self.keys.release(owner), ttl: self.ttl }
    }

    fn error(&self, cause: impl ToString) -> Error {
        Error::Redis { lock: self.name(), cause: cause.to_string() }
    }
}

impl Backend for RedisBackend {
    fn try_acquire(&self, pid: u32) -> Result<Option<Box<dyn Hold>>> {
        let owner = new_owner();
        let answer = self.ask_for_lease(&owner, pid).map_err(|cause| {
            // The script may have run unseen, and then the lease would be nobody's.
            if matches!(cause, redis::Error::Timeout | redis::Error::Unreachable(_)) {
                renewal::release_later(self.release(&owner));
            }
            self.error(cause)
        });
        let Some((token, asked)) = answer? else { return Ok(None) };
        let lease = Arc::new(Lease::strict(self.ttl, asked));
        let (backend, generation) = (self.clone(), fork::generation());
        let mut hold = RedisHold { backend, owner, token, lease, renewal: None, generation, has_ended: false };
        if !hold.is_valid() {
            return Err(self.error("the answer took longer than the ttl"));
        }
        let no_thread = |error| self.error(format!("no thread can be started to renew it: {}", os::describe(&error)));
        let request = self.keys.renew(&hold.owner, self.ttl);
        hold.renewal = Some(renewal::keep(&self.url, hold.lease.clone(), request).map_err(no_thread)?);
        Ok(Some(Box::new(hold)))
    }

    fn holder(&self) -> Result<Option<Holder>> {
        let (owner, host, pid, since): (Option<String>, _, _, _) = self.run(&self.keys.holder())?;
        Ok(owner.map(|_| Holder { host, pid, since }))
    }

    fn name(&self) -> String {
        format!("\"{}\" in Redis at {}", self.name, self.url.label())
    }
}

/// Names one acquisition. A forked child repeats its parent's random keys, but not its pid.
fn new_owner() -> String {
    let half = || RandomState::new().hash_one((process::id(), Clock::Wall.now()));
    format!("{:016x}{:016x}", half(), half())
}

impl RedisHold {
    fn is_ours(&self) -> bool {
        self.generation == fork::generation() && !self.has_ended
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
        self.backend.run(&self.backend.keys.claim(&self.owner, occurrence))
    }

    fn valid_until(&self) -> Option<Nanos> {
        Some(if self.is_ours() { self.lease.until() } else { Nanos::ZERO })
    }

    fn on_change(&self, notify: Box<dyn Fn(Nanos) + Send>) {
        if self.is_ours() {
            self.lease.on_change(notify);
        }
    }

    fn end(&mut self) -> Option<Release> {
        if !self.is_ours() {
            return None;
        }
        self.has_ended = true;
        self.lease.end();
        self.renewal = None;
        Some(self.backend.release(&self.owner))
    }
}

impl Drop for RedisHold {
    fn drop(&mut self) {
        release_all(self.end());
    }
}
