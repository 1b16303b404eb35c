-- Deletes all but the leases that are alive, whose entries are cancelled.
local now = clock()
redis.call('UNLINK', task, queue, entries, failed, changed, workers, runs, failures)
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do
  redis.call('HDEL', held, lease)
  redis.call('HDEL', claims, lease)
  redis.call('ZREM', leases, lease)
end
for _, ids in ipairs(redis.call('HVALS', held)) do
  redis.call('SADD', changed, unpack(cmsgpack.unpack(ids)))
end
ring()
