-- Takes whether to replace a definition, and for a cron task its schedule, since when that holds,
-- and its first occurrence.
local replace, wanted, since, first = ARGV[4] == '1', ARGV[5] or false, ARGV[6], tonumber(ARGV[7])
if not is_listed() then return redis.error_reply('UNLISTED task') end
if defined and (not replace or schedule == wanted) then return end
redis.call('HSET', task, 'defined', 1)
if not wanted then
  redis.call('HDEL', task, 'schedule', 'triggered', 'progress')
  cancel('cron')
  return
end
redis.call('HSET', task, 'schedule', wanted, 'since', since)
-- A run, a retry or a trigger may need a worker before the first occurrence.
local entry = redis.call('HGET', entries, 'cron')
local time, _, failure_count = head(entry)
local is_busy = entry
  and (failure_count > 0 or not redis.call('ZSCORE', queue, 'cron') or redis.call('HGET', task, 'triggered'))
time = is_busy and math.min(time, first) or first
set('cron', time, struct.pack(HEAD, time, time, is_busy and 1 or 0, 0))
