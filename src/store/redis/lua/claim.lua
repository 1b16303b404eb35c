-- Takes the name and length of the lease, the host, a limit, whether the worker has a cron task, and
-- the largest payload in a batch. Returns the time, whether the task is defined, its next entry, its
-- next lapse, and nil or a claim: its origin, lease, record, ids and entries.
local lease, length, host, limit, is_cron, largest = unpack(ARGV, 4)
local now = clock()
if not defined or (is_cron == '1') ~= (schedule ~= false) then return {now, defined and 1 or 0, false, false, false} end

local function give_again(origin, name)
  local claim, ids = redis.call('HGET', claims, name), ids_of(name)
  if not claim or #ids == 0 then
    redis.call('ZREM', leases, name)
    redis.call('HDEL', claims, name)
    redis.call('HDEL', held, name)
    return false
  end
  local _, _, first_due, first_failures, batch = struct.unpack(CLAIM, claim)
  local records = {}
  for i, id in ipairs(ids) do
    local entry, payload = redis.call('HGET', entries, id) or '', ''
    local time, due, failure_count, alone = head(entry)
    if batch == 0 then due, failure_count, payload = first_due, first_failures, entry:sub(PAYLOAD) end
    records[i] = struct.pack(HEAD, time, due, failure_count, alone) .. payload
  end
  return {origin, name, claim, ids, records}
end

local function is_alone(entry)
  return not entry or entry:byte(PAYLOAD - 1) ~= 0 or #entry >= PAYLOAD + largest
end

local function take_due()
  local ids = redis.call('ZRANGEBYSCORE', queue, '-inf', now, 'LIMIT', 0, limit)
  if #ids == 0 then return false end
  -- The first is read by itself, so that a row of large ones is not read again for each.
  local records, count = {redis.call('HGET', entries, ids[1])}, 1
  if #ids > 1 and not is_alone(records[1]) then
    records = redis.call('HMGET', entries, unpack(ids))
    while not is_alone(records[count + 1]) do count = count + 1 end
  end
  for i = #ids, count + 1, -1 do ids[i], records[i] = nil, nil end
  -- First, since a server that is out of memory lets a script write once it has deleted.
  redis.call('ZREMRANGEBYRANK', queue, 0, count - 1)
  redis.call('HSET', held, lease, cmsgpack.pack(ids))
  -- From the clock, so that tokens go on rising after the task is forgotten.
  local token = math.max((tonumber(redis.call('HGET', task, 'token')) or 0) + 1, now)
  local _, due, failure_count = head(records[1])
  local claim = struct.pack(CLAIM, token, now, due, failure_count, count > 1 and 1 or 0, 0, count) .. host
  redis.call('HSET', task, 'token', token)
  redis.call('HSET', claims, lease, claim)
  redis.call('ZADD', leases, now + length, lease)
  return {0, lease, claim, ids, records}
end

local claim, lapsed = false, redis.call('ZRANGEBYSCORE', leases, '-inf', now, 'LIMIT', 0, 1)[1]
largest = tonumber(largest)
if redis.call('ZSCORE', leases, lease) then
  claim = give_again(1, lease)
elseif lapsed then
  redis.call('ZREM', leases, lapsed)
  redis.call('ZADD', leases, 0, lapsed)
  claim = give_again(2, lapsed)
elseif not paused and limit ~= '0' then
  claim = take_due()
end
return {now, 1, not paused and earliest(queue) or false, earliest(leases) or false, claim}
