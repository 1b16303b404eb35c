-- Takes an id and a time. Returns 0 if there is no such entry, 1 if it was set, and 2 if it repeats.
if schedule then return redis.error_reply('CRON task') end
local id, time = ARGV[4], tonumber(ARGV[5])
local entry = redis.call('HGET', entries, id)
if not entry then return 0 end
if has_series and redis.call('HGET', series, id) then return 2 end
set(id, time, struct.pack(HEAD, time, time, 0, 0) .. entry:sub(PAYLOAD))
strip(id)
return 1
