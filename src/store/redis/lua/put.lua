-- Sets entries, each given as its id, its time and its record.
if schedule then return redis.error_reply('CRON task') end
if not is_listed() then return redis.error_reply('UNLISTED task') end
local times = {}
for i = 4, #ARGV, 3 do
  local id = ARGV[i]
  if not note_change(id, redis.call('HSET', entries, id, ARGV[i + 2]) == 0) then
    times[#times + 1] = ARGV[i + 1]
    times[#times + 1] = id
  end
end
enqueue(times)
