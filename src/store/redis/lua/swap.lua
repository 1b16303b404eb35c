-- Takes an id; what is expected, which is "none", "plain" or "series", whether it is held, and its rule
-- and progress; the new rule and progress; the new head or nothing; and the payload, unless that is kept.
-- Returns 1, or else 0 and the entry as it is.
if schedule then return redis.error_reply('CRON task') end
local id, kind, was_held, old_rule, old_progress, rule, progress, new_head, payload = unpack(ARGV, 4)
local entry = redis.call('HGET', entries, id)
if entry then
  local old, state, score = series_of(id), state_of(id)
  local is_same = old and kind == 'series' and old[1] == old_rule and old[2] == old_progress
    or not old and kind == 'plain'
  if not is_same or (state == RUNNING) ~= (was_held == '1') then return {0, describe(id, entry, state, score)} end
elseif kind ~= 'none' or new_head == '' then
  return {0, false}
end

if not has_series then
  for _, note in ipairs(worker_notes(clock(true))) do
    if note == '' then return redis.error_reply('OLDER worker') end
  end
  if not is_listed() then return redis.error_reply('UNLISTED task') end
  redis.call('HSET', task, 'version', '2')
end
redis.call('HSET', series, id, cmsgpack.pack({rule, progress}))
payload = payload or (entry or ''):sub(PAYLOAD)
if new_head == '' then
  redis.call('HSET', entries, id, struct.pack(HEAD, head(entry)) .. payload)
else
  local time, _, failure_count = head(new_head)
  set(id, time, new_head .. payload)
  if failure_count == 0 then redis.call('HDEL', errors, id) end
end
return {1, false}
