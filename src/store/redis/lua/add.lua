-- Takes an id, a time and a record. Returns whether it set the entry.
if schedule then return redis.error_reply('CRON task') end
if not is_listed() then return redis.error_reply('UNLISTED task') end
local id, time, record = unpack(ARGV, 4)
if redis.call('ZSCORE', queue, id) then return 0 end
if redis.call('SISMEMBER', changed, id) == 1 and redis.call('HGET', entries, id) then return 0 end
set(id, time, record)
strip(id)
return 1
