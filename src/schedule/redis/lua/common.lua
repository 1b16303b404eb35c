-- Opens each script. They all take the keys of one task, and first of their arguments the channel,
-- the task's name, and whether the task is in the list of its namespace by now.
local task, queue, entries, failed, held, leases, claims, workers, runs, failures = unpack(KEYS)
local version, defined, schedule, paused = unpack(redis.call('HMGET', task, 'version', 'defined', 'schedule', 'paused'))
if version and version ~= '1' then return redis.error_reply('FORMAT ' .. version) end

-- An entry is its time, due time, failures and whether it is claimed alone, and then its payload.
local HEAD, PAYLOAD = '>ddI4B', 22
-- A claim is its token, start, the due time and failures of its first entry, whether it is a batch,
-- its last step and how many entries it still holds, and then the host.
local CLAIM, HOST = '>dddI4BI4I4', 38
-- Before the name of the lease in `held`, for an entry that has been set since it was claimed.
local CHANGED = '*'

-- For a script that adds a task. The list may be on another shard, so the caller sees to that.
local function is_listed()
  return version or ARGV[3] == '1' and redis.call('HSET', task, 'version', '1')
end

local function earliest(set)
  return tonumber(redis.call('ZRANGE', set, 0, 0, 'WITHSCORES')[2])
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

-- Makes an entry wait for a time: at once, or else when the lease that holds it ends.
local function wait(id, time)
  local lease = redis.call('HGET', held, id)
  if not lease then return enqueue({time, id}) end
  if lease:sub(1, 1) ~= CHANGED then redis.call('HSET', held, id, CHANGED .. lease) end
end

-- The fields of an entry's head, or zeros if it is damaged.
local function head(entry)
  if not entry or #entry < PAYLOAD - 1 then return 0, 0, 0, 0 end
  return struct.unpack(HEAD, entry)
end

-- An entry that is held is cancelled by having no record when its lease ends.
local function cancel(id)
  redis.call('ZREM', queue, id)
  redis.call('ZREM', failed, id)
  return redis.call('HDEL', entries, id)
end

-- The ids that each lease holds, by its name.
local function held_by_lease()
  local pairs, ids = redis.call('HGETALL', held), {}
  for i = 1, #pairs, 2 do
    local lease = pairs[i + 1]:match('^%*?(.*)')
    ids[lease] = ids[lease] or {}
    table.insert(ids[lease], pairs[i])
  end
  return ids
end

