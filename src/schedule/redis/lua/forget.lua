-- Deletes all but the leases that are alive.
local now = clock()
redis.call('UNLINK', task, queue, entries, failed, workers, runs, failures)
local ids = held_by_lease()
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do
  if ids[lease] then redis.call('HDEL', held, unpack(ids[lease])) end
  redis.call('HDEL', claims, lease)
  redis.call('ZREM', leases, lease)
end
ring()
