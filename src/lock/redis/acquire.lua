-- Takes a lock, or renews it if this owner has it. Returns its token, or nil if another owner has it.
local lease, state, owner, ttl, host, pid = KEYS[1], KEYS[2], unpack(ARGV)
local version, last, occurrence = unpack(redis.call('HMGET', state, 'version', 'token', 'occurrence'))
if version and version ~= '1' then
  return redis.error_reply('ERR its keys have format version ' .. version .. ', which needs a newer mexti')
end

-- Redis 7.2.0 to 7.2.4 would give a large number to a command as 1e+13.
local function digits(number) return string.format('%.0f', number) end
local FAR = digits(1e13)

-- In microseconds. Where TIME is forbidden, what is left until a known expiry tells the time.
local function clock()
  local time = redis.pcall('TIME')
  if time[1] then return time[1] * 1000000 + time[2] end
  -- A script is not rolled back, so it must fail on a forbidden command before it writes.
  redis.call('PEXPIREAT', lease, FAR)
  redis.call('PTTL', lease)
  redis.call('HSET', lease, 'owner', owner)
  redis.call('PEXPIREAT', lease, FAR)
  return (FAR - redis.call('PTTL', lease) + 1) * 1000
end

if redis.call('HGET', lease, 'owner') ~= owner then
  if redis.call('EXISTS', lease) == 1 then return nil end
  local now = clock()
  local token = digits(math.max((tonumber(last) or 0) + 1, now))
  redis.call('HSET', state, 'version', '1', 'token', token)
  -- The last token is needed until the clock is well past it: ten minutes.
  if not occurrence then redis.call('PEXPIRE', state, digits(math.ceil((token - now) / 1000) + 600000)) end
  local since = digits(math.floor(now / 1e6))
  redis.call('HSET', lease, 'owner', owner, 'token', token, 'host', host, 'pid', pid, 'since', since)
end
redis.call('PEXPIRE', lease, ttl)
return redis.call('HGET', lease, 'token')
