-- Records that the lease's owner runs an occurrence. Returns 0 if that one or a later one was run.
local lease, state, owner, occurrence = KEYS[1], KEYS[2], unpack(ARGV)
local holder, token = unpack(redis.call('HMGET', lease, 'owner', 'token'))
if holder ~= owner then return redis.error_reply('ERR the lease has run out') end
local last, claimant = unpack(redis.call('HMGET', state, 'occurrence', 'claimant'))
local is_new = not last or tonumber(last) < tonumber(occurrence)
if is_new then last, claimant = occurrence, owner end

-- Writing the key anew takes its expiry away, with no command that other scripts don't need.
redis.call('DEL', state)
redis.call('HSET', state, 'version', '1', 'token', token, 'occurrence', last, 'claimant', claimant or '')
return last == occurrence and claimant == owner and 1 or 0
