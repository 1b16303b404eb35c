-- Sets entries, each given as its id, its time and its record.
if schedule then return redis.error_reply('CRON task') end
if not is_listed() then return redis.error_reply('UNLISTED task') end
local ids, records, times = {}, {}, {}
for i = 1, #ARGV / 3 - 1 do
  ids[i], records[2 * i - 1], records[2 * i] = ARGV[3 * i + 1], ARGV[3 * i + 1], ARGV[3 * i + 3]
end
redis.call('HSET', entries, unpack(records))
redis.call('ZREM', failed, unpack(ids))
for i, lease in ipairs(redis.call('HMGET', held, unpack(ids))) do
  if lease then
    wait(ids[i])
  else
    times[#times + 1] = ARGV[3 * i + 2]
    times[#times + 1] = ids[i]
  end
end
enqueue(times)
