-- Takes the name of a lease, the step, the four totals, the last success, how many records history keeps,
-- the missed occurrences, the progress, whether it takes the trigger, how many entries it removes, and how
-- many have another fate. Then come the ids of the former, six fields for each of the latter, and the
-- records. Returns whether the lease still held.
--
-- The six are the id; the fate; and then, each empty for none, its error, its new due time,
-- its series' progress, and its new payload. An error and a payload follow a "+". A fate is empty to remove
-- the entry, "f" to fail it, or else its new time, failures and whether it is claimed alone.
local lease, step, missed, progress, takes_trigger = ARGV[4], tonumber(ARGV[5]), unpack(ARGV, 12, 14)
local count, FIRST, FIELDS = ARGV[15] + ARGV[16], 17, 6
local last_removed = FIRST - 1 + ARGV[15]
local last_fate = last_removed + FIELDS * ARGV[16]
local claim = redis.call('HGET', claims, lease)
if not claim then return 0 end
local token, since, first_due, first_failures, batch, last_step, left = struct.unpack(CLAIM, claim)
-- Whoever was given a lease as lapsed must find it as it was, or gone.
if count < left and redis.call('ZSCORE', leases, lease) == '0' then return 0 end
if step <= last_step then return 1 end
local now, times = clock(), {}
write_even_if_full()

local function wait(id, time)
  times[#times + 1] = digits(time)
  times[#times + 1] = id
end

local function apply(id, entry, fate, error, new_due, payload)
  local time, due, failure_count, alone = head(entry)
  if fate ~= 'f' then time, failure_count, alone = struct.unpack('>dI4B', fate) end
  due = tonumber(new_due) or due
  payload = payload == '' and entry:sub(PAYLOAD) or payload:sub(2)
  redis.call('HSET', entries, id, struct.pack(HEAD, time, due, failure_count, alone) .. payload)
  if fate ~= 'f' and failure_count == 0 then
    redis.call('HDEL', errors, id)
  elseif error ~= '' then
    redis.call('HSET', errors, id, struct.pack('>d', due) .. error:sub(2))
  end
  if fate == 'f' then redis.call('ZADD', failed, digits(now), id) else wait(id, time) end
end

local function release(id, fate, error, new_due, series_progress, payload)
  local has_changed = redis.call('SREM', changed, id) == 1
  if not has_changed and not fate then
    redis.call('HDEL', entries, id)
    return strip(id)
  end
  local entry = redis.call('HGET', entries, id)
  if not entry then return end
  local old = new_due and new_due ~= '' and series_of(id)
  if old then redis.call('HSET', series, id, cmsgpack.pack({old[1], series_progress})) end
  if has_changed then wait(id, (head(entry))) else apply(id, entry, fate, error, new_due, payload) end
end

local function without_released(ids)
  local is_released, rest = {}, {}
  for i = FIRST, last_removed do is_released[ARGV[i]] = true end
  for i = last_removed + 1, last_fate, FIELDS do is_released[ARGV[i]] = true end
  for _, id in ipairs(ids) do
    if not is_released[id] then rest[#rest + 1] = id end
  end
  return rest
end

if last_removed >= FIRST and redis.call('SCARD', changed) == 0 then
  redis.call('HDEL', entries, unpack(ARGV, FIRST, last_removed))
  strip(unpack(ARGV, FIRST, last_removed))
else
  for i = FIRST, last_removed do release(ARGV[i]) end
end
for i = last_removed + 1, last_fate, FIELDS do
  release(ARGV[i], ARGV[i + 1] ~= '' and ARGV[i + 1], unpack(ARGV, i + 2, i + 5))
end
enqueue(times)
if count >= left then
  redis.call('ZREM', leases, lease)
  redis.call('HDEL', claims, lease)
  redis.call('HDEL', held, lease)
  redis.call('HDEL', notes, 'note:' .. lease, 'killed:' .. lease)
  if awaited then
    redis.call('HDEL', task, 'awaited')
    ring()
  end
else
  local fields = struct.pack(CLAIM, token, since, first_due, first_failures, batch, step, left - count)
  redis.call('HSET', claims, lease, fields .. claim:sub(HOST))
  redis.call('HSET', held, lease, cmsgpack.pack(without_released(ids_of(lease))))
end
if not defined then return 1 end

if missed ~= '0' then redis.call('HINCRBY', task, 'missed', missed) end
if progress ~= '' then redis.call('HSET', task, 'progress', progress) end
if takes_trigger == '1' then redis.call('HDEL', task, 'triggered') end
keep_runs(6, last_fate + 1)
return 1
