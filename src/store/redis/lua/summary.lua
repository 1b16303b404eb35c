-- Returns nil for an unknown task. Else the waiting, overdue, running and failed entries, whether it
-- is paused, the next time, the last success and the missed occurrences, the totals, the time, the cron
-- state, and the workers' notes.
if not version then return nil end
local now, next, lapsed, running = clock(), earliest(queue), 0, 0
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, digits(now + 1), '+inf')) do
  running = running + #ids_of(lease)
end
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', digits(now))) do
  for _, id in ipairs(ids_of(lease)) do
    lapsed, next = lapsed + 1, math.min(next or math.huge, (head(redis.call('HGET', entries, id))))
  end
end
local waiting, overdue = redis.call('ZCARD', queue), redis.call('ZCOUNT', queue, '-inf', digits(now))
return {
  {waiting + lapsed, overdue + lapsed, running, redis.call('ZCARD', failed)},
  paused and 1 or 0,
  digits(next),
  redis.call('HMGET', task, 'last_success', 'missed'),
  totals(),
  digits(now),
  cron_state(),
  worker_notes(now),
}
