-- Deletes all but the leases that are alive, whose entries are cancelled.
local now = clock()
redis.call('UNLINK', task, queue, entries, failed, changed, errors, series, workers, runs, failures, counts)
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', digits(now))) do
  redis.call('HDEL', held, lease)
  redis.call('HDEL', claims, lease)
  redis.call('HDEL', notes, 'note:' .. lease, 'killed:' .. lease)
  redis.call('ZREM', leases, lease)
end
for _, ids in ipairs(redis.call('HVALS', held)) do
  redis.call('SADD', changed, unpack(cmsgpack.unpack(ids)))
end
if not earliest(leases) then redis.call('UNLINK', notes) end
ring()
