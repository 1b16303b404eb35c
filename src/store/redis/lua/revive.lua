-- Takes the time by which entries have failed, and a limit. Returns how many it made due.
local now, times = clock(), {}
local ids = redis.call('ZRANGEBYSCORE', failed, '-inf', ARGV[4], 'LIMIT', 0, ARGV[5])
for i, id in ipairs(ids) do
  local entry = redis.call('HGET', entries, id) or ''
  local _, due = head(entry)
  redis.call('HSET', entries, id, struct.pack(HEAD, now, due, 0, 0) .. entry:sub(PAYLOAD))
  redis.call('ZREM', failed, id)
  redis.call('HDEL', errors, id)
  times[2 * i - 1], times[2 * i] = digits(now), id
end
enqueue(times)
return #ids
