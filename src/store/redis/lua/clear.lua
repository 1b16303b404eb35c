-- Cancels all entries, and returns how many they were. The server frees them in the background.
if schedule then return redis.error_reply('CRON task') end
local count = redis.call('ZCARD', queue) + redis.call('ZCARD', failed)
write_even_if_full()
for _, ids in ipairs(redis.call('HVALS', held)) do
  ids = cmsgpack.unpack(ids)
  count = count + redis.call('HDEL', entries, unpack(ids))
  redis.call('SADD', changed, unpack(ids))
end
redis.call('UNLINK', queue, entries, failed, errors, series)
return count
