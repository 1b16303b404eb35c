-- Opens each script, behind a line that names its keys. They are all of one task.
local version, defined, schedule, paused, awaited =
  unpack(redis.call('HMGET', task, 'version', 'defined', 'schedule', 'paused', 'awaited'))
if version and version ~= '1' and version ~= '2' then return redis.error_reply('FORMAT ' .. version) end
local has_series = version == '2'

-- An entry is its time, due time, failures and whether it is claimed alone, and then its payload.
local HEAD, PAYLOAD = '>ddI4B', 22
-- A claim is its token, start, the due time and failures of its first entry, whether it is a batch,
-- its last step and how many entries it still holds, and then the host.
local CLAIM, HOST = '>dddI4BI4I4', 38

-- Each time goes through this. Redis 7.2.0 to 7.2.4 would give a large number to a command as 1e+13.
local function digits(number)
  return number and string.format('%.0f', number) or false
end

local function earliest(key)
  return tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2])
end

-- The fields of an entry's head, or zeros if it is damaged.
local function head(entry)
  if not entry or #entry < PAYLOAD - 1 then return 0, 0, 0, 0 end
  return struct.unpack(HEAD, entry)
end

-- A lease keeps its ids in one value, since a mark for each would double the cost of firing it.
local function ids_of(lease)
  local ids = redis.call('HGET', held, lease)
  return ids and cmsgpack.unpack(ids) or {}
end

-- A server that has reached maxmemory lets a script write once it has deleted, if only nothing.
local function write_even_if_full()
  redis.call('HDEL', task, '')
end
