-- Takes an id and a time. Returns whether there is such an entry.
if schedule then return redis.error_reply('CRON task') end
local id, time = ARGV[4], tonumber(ARGV[5])
local entry = redis.call('HGET', entries, id)
if not entry then return 0 end
set(id, time, struct.pack(HEAD, time, time, 0, 0) .. entry:sub(PAYLOAD))
return 1
