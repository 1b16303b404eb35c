-- Takes the name of a lease, the step, the four totals, the last success, the progress, whether it
-- takes the trigger, how many records history keeps, how many entries it removes, and how many have
-- another fate. Then come the ids of the former, the ids and fates of the latter, and the records.
-- A fate is "f" to fail the entry, or else its new time, failures and whether it is claimed alone.
-- Returns whether the lease still held.
local lease, step, last_success, progress, takes_trigger = ARGV[4], tonumber(ARGV[5]), unpack(ARGV, 10, 12)
local kept, count, FIRST = tonumber(ARGV[13]), ARGV[14] + ARGV[15], 16
local last_removed = FIRST - 1 + ARGV[14]
local last_fate = last_removed + 2 * ARGV[15]
local claim = redis.call('HGET', claims, lease)
if not claim then return 0 end
local token, since, first_due, first_failures, batch, last_step, left = struct.unpack(CLAIM, claim)
-- Whoever was given a lease as lapsed must find it as it was, or gone.
if count < left and redis.call('ZSCORE', leases, lease) == '0' then return 0 end
if step <= last_step then return 1 end
local now, times = clock(), {}
-- As in claim.lua, deleting first lets this work on a server that is out of memory.
redis.call('HDEL', claims, lease)

local function release(id, fate)
  local has_changed = redis.call('SREM', changed, id) == 1
  if not has_changed and not fate then return redis.call('HDEL', entries, id) end
  local entry = redis.call('HGET', entries, id)
  if not entry then return end
  local time, due = head(entry)
  if not has_changed then
    if fate == 'f' then return redis.call('ZADD', failed, now, id) end
    local failure_count, alone
    time, failure_count, alone = struct.unpack('>dI4B', fate)
    redis.call('HSET', entries, id, struct.pack(HEAD, time, due, failure_count, alone) .. entry:sub(PAYLOAD))
  end
  times[#times + 1] = time
  times[#times + 1] = id
end

local function without_released(ids)
  local is_released, rest = {}, {}
  for i = FIRST, last_removed do is_released[ARGV[i]] = true end
  for i = last_removed + 1, last_fate, 2 do is_released[ARGV[i]] = true end
  for _, id in ipairs(ids) do
    if not is_released[id] then rest[#rest + 1] = id end
  end
  return rest
end

if last_removed >= FIRST and redis.call('SCARD', changed) == 0 then
  redis.call('HDEL', entries, unpack(ARGV, FIRST, last_removed))
else
  for i = FIRST, last_removed do release(ARGV[i]) end
end
for i = last_removed + 1, last_fate, 2 do release(ARGV[i], ARGV[i + 1]) end
enqueue(times)
if count >= left then
  redis.call('ZREM', leases, lease)
  redis.call('HDEL', held, lease)
else
  local fields = struct.pack(CLAIM, token, since, first_due, first_failures, batch, step, left - count)
  redis.call('HSET', claims, lease, fields .. claim:sub(HOST))
  redis.call('HSET', held, lease, cmsgpack.pack(without_released(ids_of(lease))))
end
if not defined then return 1 end

for i, total in ipairs({'completed', 'skipped', 'failed', 'timed_out'}) do
  if ARGV[5 + i] ~= '0' then redis.call('HINCRBY', task, total, ARGV[5 + i]) end
end
if last_success ~= '' then redis.call('HSET', task, 'last_success', last_success) end
if progress ~= '' then redis.call('HSET', task, 'progress', progress) end
if takes_trigger == '1' then redis.call('HDEL', task, 'triggered') end
for i = last_fate + 1, #ARGV do
  for _, list in ipairs(ARGV[i]:sub(1, 1) == 'f' and {runs, failures} or {runs}) do
    redis.call('LPUSH', list, ARGV[i])
    redis.call('LTRIM', list, 0, kept - 1)
  end
end
return 1
