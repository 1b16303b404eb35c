-- Takes the name of a worker, and for how long it counts as alive.
if not version then return end
local now = clock()
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now)
redis.call('ZREM', workers, ARGV[4])
if ARGV[5] ~= '0' then redis.call('ZADD', workers, now + ARGV[5], ARGV[4]) end
