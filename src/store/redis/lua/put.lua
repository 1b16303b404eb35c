-- Sets entries, each given as its id, its time and its record.
if schedule then return redis.error_reply('CRON task') end
if not is_listed() then return redis.error_reply('UNLISTED task') end
local times, replaced = {}, {}
for i = 4, #ARGV, 3 do
  local id = ARGV[i]
  local had_record = redis.call('HSET', entries, id, ARGV[i + 2]) == 0
  if had_record then replaced[#replaced + 1] = id end
  if not note_change(id, had_record) then
    times[#times + 1] = ARGV[i + 1]
    times[#times + 1] = id
  end
end
enqueue(times)
if #replaced > 0 then strip(unpack(replaced)) end
