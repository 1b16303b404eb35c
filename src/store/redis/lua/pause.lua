-- Takes 1 to pause the task, or 0 to resume it. The field holds when the pause began, or 1 if the first
-- release began it.
if (ARGV[4] == '1') == (paused ~= false) then return end
local now = digits(clock())
write_even_if_full()
if paused then
  redis.call('HDEL', task, 'paused')
  redis.call('HSET', task, 'paused_from', paused, 'paused_until', now)
  return ring()
end
if not is_listed() then return redis.error_reply('UNLISTED task') end
redis.call('HSET', task, 'paused', now)
