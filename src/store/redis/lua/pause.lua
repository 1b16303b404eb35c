-- Takes 1 to pause the task, or 0 to resume it.
if ARGV[4] == '0' then
  if redis.call('HDEL', task, 'paused') == 1 then ring() end
  return
end
if not is_listed() then return redis.error_reply('UNLISTED task') end
redis.call('HSET', task, 'paused', 1)
