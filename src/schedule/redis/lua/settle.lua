-- Takes the name of a lease, the step, the four totals, the last success, the progress, whether it
-- takes the trigger, how many records history keeps, and the number of fates. Then come their ids,
-- the fates, and the records. A fate is empty to remove the entry, "f" to fail it, or else its new
-- time, failures and whether it is claimed alone. Returns whether the lease still held.
local lease, step, last_success, progress, takes_trigger = ARGV[4], tonumber(ARGV[5]), unpack(ARGV, 10, 12)
local kept, count, IDS = tonumber(ARGV[13]), tonumber(ARGV[14]), 14
local claim = redis.call('HGET', claims, lease)
if not claim or count == 0 and redis.call('ZSCORE', leases, lease) == '0' then return 0 end
local token, since, first_due, first_failures, batch, last_step, left = struct.unpack(CLAIM, claim)
if step <= last_step then return 1 end
local now = clock()
-- As in claim.lua, deleting first lets this work on a server that is out of memory.
redis.call('HDEL', claims, lease)

local released, removed, times = {}, {}, {}
local function keep(id, fate, has_changed)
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

if count > 0 then
  local changed = CHANGED .. lease
  for i, mark in ipairs(redis.call('HMGET', held, unpack(ARGV, IDS + 1, IDS + count))) do
    if mark == lease or mark == changed then
      local id, fate = ARGV[IDS + i], ARGV[IDS + count + i]
      released[#released + 1] = id
      if mark == lease and fate == '' then removed[#removed + 1] = id else keep(id, fate, mark == changed) end
    end
  end
end
if #removed > 0 then redis.call('HDEL', entries, unpack(removed)) end
if #released > 0 then redis.call('HDEL', held, unpack(released)) end
enqueue(times)
if #released >= left then
  redis.call('ZREM', leases, lease)
else
  local fields = struct.pack(CLAIM, token, since, first_due, first_failures, batch, step, left - #released)
  redis.call('HSET', claims, lease, fields .. claim:sub(HOST))
end
if not defined then return 1 end

for i, total in ipairs({'completed', 'skipped', 'failed', 'timed_out'}) do
  if ARGV[5 + i] ~= '0' then redis.call('HINCRBY', task, total, ARGV[5 + i]) end
end
if last_success ~= '' then redis.call('HSET', task, 'last_success', last_success) end
if progress ~= '' then redis.call('HSET', task, 'progress', progress) end
if takes_trigger == '1' then redis.call('HDEL', task, 'triggered') end
for i = IDS + 2 * count + 1, #ARGV do
  for _, list in ipairs(ARGV[i]:sub(1, 1) == 'f' and {runs, failures} or {runs}) do
    redis.call('LPUSH', list, ARGV[i])
    redis.call('LTRIM', list, 0, kept - 1)
  end
end
return 1
