//! The keys of a lock, and the commands on them. Released formats must stay readable: see
//! docs/reference/redis.md.
//!
//! Each command may be sent twice, when a connection drops before its answer. Scripts are sent
//! whole, so that a user needs no more than EVAL. Renewing and releasing name one key only, since a
//! cluster refuses a command with two while it moves their slot.

use crate::os::Nanos;
use crate::redis::{Request, ToRedisArgs, cmd};

const ACQUIRE: &str = include_str!("acquire.lua");
const CLAIM: &str = include_str!("claim.lua");

const RENEW: &str = "
if redis.call('HGET', KEYS[1], 'owner') ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])";

const RELEASE: &str = "
if redis.call('HGET', KEYS[1], 'owner') ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])";

#[derive(Clone)]
pub struct Keys {
    /// Exists while the lock is held.
    lease: Vec<u8>,
    /// Outlasts each holder.
    state: Vec<u8>,
}

/// Rounded up, so that Redis never ends a lease before we do.
fn millis(nanos: Nanos) -> u64 {
    nanos.0.cast_unsigned().div_ceil(1_000_000)
}

impl Keys {
    /// The braces are a hash tag, which keeps both keys on one shard unless it is empty.
    pub fn new(name: &[u8], is_cluster: bool) -> Self {
        let prefix: &[u8] = if is_cluster && name.starts_with(b"}") { b"mexti:_{_" } else { b"mexti:{" };
        Self { lease: [prefix, name, b"}:lease"].concat(), state: [prefix, name, b"}:state"].concat() }
    }

    /// Answers with the token, or nil if the lock is taken.
    pub fn acquire(&self, owner: &str, ttl: Nanos, host: &str, pid: u32) -> Request {
        self.script(ACQUIRE, &[&self.lease, &self.state], (owner, millis(ttl), host, pid))
    }

    /// Answers whether the owner still had the lease.
    pub fn renew(&self, owner: &str, ttl: Nanos) -> Request {
        self.script(RENEW, &[&self.lease], (owner, millis(ttl)))
    }

    /// Answers whether the owner still had the lease.
    pub fn release(&self, owner: &str) -> Request {
        self.script(RELEASE, &[&self.lease], owner)
    }

    pub fn claim(&self, owner: &str, occurrence: i64) -> Request {
        self.script(CLAIM, &[&self.lease, &self.state], (owner, occurrence))
    }

    pub fn holder(&self) -> Request {
        Request::new(&self.lease, cmd("HMGET").arg(&self.lease).arg(&["owner", "host", "pid", "since"]).take())
    }

    fn script(&self, source: &str, keys: &[&[u8]], arguments: impl ToRedisArgs) -> Request {
        #[cfg(test)]
        let source = [include_str!("../../redis/strict.lua"), source].concat();
        Request::new(&self.lease, cmd("EVAL").arg(source).arg(keys.len()).arg(keys).arg(arguments).take())
    }
}
