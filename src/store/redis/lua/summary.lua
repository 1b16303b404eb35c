-- Returns nil for an unknown task. Else the waiting, overdue, running and failed entries, whether it
-- is paused, the next time, the workers, the last success and the four totals.
if not version then return nil end
local now, next, lapsed, running = clock(), earliest(queue), 0, 0
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, now + 1, '+inf')) do
  running = running + #ids_of(lease)
end
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do
  for _, id in ipairs(ids_of(lease)) do
    lapsed, next = lapsed + 1, math.min(next or math.huge, (head(redis.call('HGET', entries, id))))
  end
end
return {
  redis.call('ZCARD', queue) + lapsed,
  redis.call('ZCOUNT', queue, '-inf', now) + lapsed,
  running,
  redis.call('ZCARD', failed),
  paused and 1 or 0,
  next or false,
  redis.call('ZCOUNT', workers, now + 1, '+inf'),
  redis.call('HGET', task, 'last_success'),
  redis.call('HMGET', task, 'completed', 'skipped', 'failed', 'timed_out'),
}
