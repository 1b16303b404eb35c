-- Opens each script. They all take the keys of one task, and first of their arguments the channel,
-- the task's name, and whether the task is in the list of its namespace by now.
local task, queue, entries, failed, held, changed, leases, claims, workers, runs, failures = unpack(KEYS)
local version, defined, schedule, paused = unpack(redis.call('HMGET', task, 'version', 'defined', 'schedule', 'paused'))
if version and version ~= '1' then return redis.error_reply('FORMAT ' .. version) end

-- An entry is its time, due time, failures and whether it is claimed alone, and then its payload.
local HEAD, PAYLOAD = '>ddI4B', 22
-- A claim is its token, start, the due time and failures of its first entry, whether it is a batch,
-- its last step and how many entries it still holds, and then the host.
local CLAIM, HOST = '>dddI4BI4I4', 38

-- For a script that adds a task. The list may be on another shard, so the caller sees to that.
local function is_listed()
  return version or ARGV[3] == '1' and redis.call('HSET', task, 'version', '1')
end

local function earliest(key)
  return tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2])
end

-- A user may lack the right to publish. Workers then find the change when they next look.
local function ring()
  redis.pcall('PUBLISH', ARGV[1], ARGV[2])
end

-- Takes a list of times and ids in turn.
local function enqueue(list)
  if #list == 0 then return end
  local before = earliest(queue) or math.huge
  redis.call('ZADD', queue, unpack(list))
  for i = 1, #list, 2 do
    if tonumber(list[i]) < before then return ring() end
  end
end

-- A lease keeps its ids in one value, since a mark for each would double the cost of firing it.
local function ids_of(lease)
  local ids = redis.call('HGET', held, lease)
  return ids and cmsgpack.unpack(ids) or {}
end

-- Call it when an entry is set or cancelled. Returns whether a lease holds it, which then keeps
-- the change when it ends.
local function note_change(id, had_record)
  if not had_record then return redis.call('SISMEMBER', changed, id) == 1 end
  if redis.call('ZSCORE', queue, id) or redis.call('ZREM', failed, id) == 1 then return false end
  for _, ids in ipairs(redis.call('HVALS', held)) do
    for _, other in ipairs(ids:find(id, 1, true) and cmsgpack.unpack(ids) or {}) do
      if other == id then return redis.call('SADD', changed, id) end
    end
  end
  return false
end

-- The entry waits for its time at once, or else when the lease that holds it ends.
local function set(id, time, record)
  if not note_change(id, redis.call('HSET', entries, id, record) == 0) then enqueue({time, id}) end
end

-- The fields of an entry's head, or zeros if it is damaged.
local function head(entry)
  if not entry or #entry < PAYLOAD - 1 then return 0, 0, 0, 0 end
  return struct.unpack(HEAD, entry)
end

-- An entry that is held is cancelled by having no record when its lease ends.
local function cancel(id)
  local count = redis.call('HDEL', entries, id)
  if count == 1 and not note_change(id, true) then redis.call('ZREM', queue, id) end
  return count
end

