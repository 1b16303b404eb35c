-- For scripts that change entries or the task. Their first arguments are the channel, the task's name,
-- and whether the task is in the list of its namespace by now.

-- For a script that adds a task. The list may be on another shard, so the caller sees to that.
local function is_listed()
  return version or ARGV[3] == '1' and redis.call('HSET', task, 'version', '1')
end

-- A user may lack the right to publish. Workers then find the change when they next look.
local function ring()
  redis.pcall('PUBLISH', ARGV[1], ARGV[2])
end

-- Takes a list of times, as digits, and ids in turn.
local function enqueue(list)
  if #list == 0 then return end
  local before = earliest(queue) or math.huge
  redis.call('ZADD', queue, unpack(list))
  for i = 1, #list, 2 do
    if tonumber(list[i]) < before then return ring() end
  end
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

-- Deletes what these entries have beside their records.
local function strip(...)
  redis.call('HDEL', errors, ...)
  if has_series then redis.call('HDEL', series, ...) end
end

-- The entry waits for its time at once, or else when the lease that holds it ends.
local function set(id, time, record)
  if not note_change(id, redis.call('HSET', entries, id, record) == 0) then enqueue({digits(time), id}) end
end

-- An entry that is held is cancelled by having no record when its lease ends.
local function cancel(id)
  if redis.call('HDEL', entries, id) == 0 then return 0 end
  if not note_change(id, true) then redis.call('ZREM', queue, id) end
  strip(id)
  return 1
end
