-- Takes the definition that is expected, as state.lua gives it, and the new one without its first two
-- fields. Returns whether the task was as expected.
local old = definition()
for i, field in ipairs(old) do
  if field ~= ARGV[3 + i] then return 0 end
end
write_even_if_full()
if not is_listed() then return redis.error_reply('UNLISTED task') end
local time, failure_count = unpack(ARGV, 4 + #old)
redis.call('HSET', task, 'defined', 1)
for i, field in ipairs({'schedule', 'since', 'triggered', 'progress', 'terms'}) do
  local value = ARGV[5 + #old + i]
  if value == '' then redis.call('HDEL', task, field) else redis.call('HSET', task, field, value) end
end
if time == '' then cancel('cron') else set('cron', time, struct.pack(HEAD, time, time, failure_count, 0)) end
return 1
