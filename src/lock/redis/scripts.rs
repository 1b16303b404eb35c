//! The keys of a lock, and the commands on them. Released formats must stay readable: see
//! docs/jobs.md.
//!
//! Each command may be sent twice, when a connection drops before its answer. Scripts are sent
//! whole, so that nothing depends on the server's cache of them.

use redis::{Cmd, cmd};

const ACQUIRE: &str = "
local lease, state, owner, ttl, host, pid = KEYS[1], KEYS[2], unpack(ARGV)
local version = redis.call('HGET', state, 'version') or '1'
if version ~= '1' then
  return redis.error_reply('ERR its keys have format version ' .. version .. ', which needs a newer mexti')
end
if redis.call('HGET', lease, 'owner') ~= owner then
  if redis.call('EXISTS', lease) == 1 then return nil end
  local time = redis.call('TIME')
  local last = tonumber(redis.call('HGET', state, 'token')) or 0
  local token = string.format('%.0f', math.max(last + 1, time[1] * 1000000 + time[2]))
  redis.call('HSET', state, 'version', version, 'token', token)
  redis.call('HSET', lease, 'owner', owner, 'token', token, 'host', host, 'pid', pid, 'since', time[1])
end
redis.call('PEXPIRE', lease, ttl)
return redis.call('HGET', lease, 'token')";

const RENEW: &str = "
if redis.call('HGET', KEYS[1], 'owner') ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])";

const RELEASE: &str = "
if redis.call('HGET', KEYS[1], 'owner') ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])";

const CLAIM: &str = "
local lease, state, owner, occurrence = KEYS[1], KEYS[2], unpack(ARGV)
if redis.call('HGET', lease, 'owner') ~= owner then return redis.error_reply('ERR the lease has run out') end
local last, claimant = unpack(redis.call('HMGET', state, 'occurrence', 'claimant'))
if last == occurrence and claimant == owner then return 1 end
if last and tonumber(last) >= tonumber(occurrence) then return 0 end
redis.call('HSET', state, 'occurrence', occurrence, 'claimant', owner)
return 1";

#[derive(Clone)]
pub struct Keys {
    /// Exists while the lock is held.
    lease: Vec<u8>,
    /// Outlasts each holder.
    state: Vec<u8>,
}

/// Rounded up, so that Redis never ends a lease before we do.
fn millis(nanos: i64) -> u64 {
    nanos.cast_unsigned().div_ceil(1_000_000)
}

impl Keys {
    /// The braces are a hash tag, which keeps both keys on one shard.
    pub fn new(name: &[u8]) -> Self {
        Self { lease: [b"mexti:{", name, b"}:lease"].concat(), state: [b"mexti:{", name, b"}:state"].concat() }
    }

    /// Answers with the token, or nil if the lock is taken.
    pub fn acquire(&self, owner: &str, ttl: i64, host: &str, pid: u32) -> Cmd {
        self.script(ACQUIRE, (owner, millis(ttl), host, pid))
    }

    /// Answers whether the owner still had the lease.
    pub fn renew(&self, owner: &str, ttl: i64) -> Cmd {
        self.script(RENEW, (owner, millis(ttl)))
    }

    pub fn release(&self, owner: &str) -> Cmd {
        self.script(RELEASE, owner)
    }

    pub fn claim(&self, owner: &str, occurrence: i64) -> Cmd {
        self.script(CLAIM, (owner, occurrence))
    }

    pub fn holder(&self) -> Cmd {
        cmd("HMGET").arg(&self.lease).arg(&["owner", "host", "pid", "since"]).take()
    }

    fn script(&self, source: &str, arguments: impl redis::ToRedisArgs) -> Cmd {
        cmd("EVAL").arg(source).arg(2).arg(&self.lease).arg(&self.state).arg(arguments).take()
    }
}
