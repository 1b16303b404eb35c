-- Takes the name of a lease and its length. Returns whether it still holds.
local until_time = redis.call('ZSCORE', leases, ARGV[4])
if not until_time or until_time == '0' then return 0 end
-- As in claim.lua, deleting first lets this work on a server that is out of memory.
local now = clock()
redis.call('ZREM', leases, ARGV[4])
redis.call('ZADD', leases, now + ARGV[5], ARGV[4])
return 1
