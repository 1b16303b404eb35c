-- Returns whether the task is a cron task.
if not schedule then return 0 end
local now, entry = clock(), redis.call('HGET', entries, 'cron')
local time = entry and math.min((head(entry)), now) or now
redis.call('HSETNX', task, 'triggered', digits(now))
set('cron', time, struct.pack(HEAD, time, time, 0, 0))
return 1
