-- Takes an id, a delay and a payload.
if schedule then return redis.error_reply('CRON task') end
if not is_listed() then return redis.error_reply('UNLISTED task') end
local id, time = ARGV[4], clock(true) + ARGV[5]
set(id, time, struct.pack(HEAD, time, time, 0, 0) .. ARGV[6])
strip(id)
