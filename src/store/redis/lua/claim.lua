-- Takes the name and length of the lease, the host, a limit, whether the worker has a cron task, the
-- largest payload in a batch, and then, each empty for none, the most leases and the interval and slack
-- of the pace. Returns the time, whether the task is defined, its next entry, its next lapse, and nil or
-- a claim.
local lease, length, host, is_cron = ARGV[1], ARGV[2], ARGV[3], ARGV[5] == '1'
local limit, largest, most_leases = tonumber(ARGV[4]), tonumber(ARGV[6]), tonumber(ARGV[7])
local interval, slack = tonumber(ARGV[8]), tonumber(ARGV[9])
local now = clock()
if not defined or is_cron ~= (schedule ~= false) then return {digits(now), defined and 1 or 0, false, false, false} end

local function give_again(origin, name)
  local claim = claim_again(origin, name, true)
  if claim then return claim end
  redis.call('ZREM', leases, name)
  redis.call('HDEL', claims, name)
  redis.call('HDEL', held, name)
  return false
end

local function is_alone(entry)
  return not entry or entry:byte(PAYLOAD - 1) ~= 0 or #entry >= PAYLOAD + largest
end

local function take_due()
  local ids = redis.call('ZRANGEBYSCORE', queue, '-inf', digits(now), 'LIMIT', 0, limit)
  if #ids == 0 then return false end
  -- The first is read by itself, so that a row of large ones is not read again for each.
  local records, count = {redis.call('HGET', entries, ids[1])}, 1
  if #ids > 1 and not is_alone(records[1]) then
    records = redis.call('HMGET', entries, unpack(ids))
    while not is_alone(records[count + 1]) do count = count + 1 end
  end
  for i = #ids, count + 1, -1 do ids[i], records[i] = nil, nil end
  -- First, in the place of write_even_if_full().
  redis.call('ZREMRANGEBYRANK', queue, 0, count - 1)
  redis.call('HSET', held, lease, cmsgpack.pack(ids))
  -- From the clock, so that tokens go on rising after the task is forgotten.
  local token = math.max((tonumber(redis.call('HGET', task, 'token')) or 0) + 1, now)
  local _, due, failure_count = head(records[1])
  local claim = struct.pack(CLAIM, token, now, due, failure_count, count > 1 and 1 or 0, 0, count) .. host
  redis.call('HSET', task, 'token', digits(token))
  redis.call('HSET', claims, lease, claim)
  redis.call('ZADD', leases, digits(now + length), lease)
  return claim_reply(0, lease, claim, ids, records, true), count
end

local function is_at_most_leases()
  return most_leases and redis.call('ZCARD', leases) >= most_leases
end

local stored_mark, mark
if interval then
  stored_mark = tonumber(redis.call('HGET', task, 'paced_until')) or now
  mark = math.min(math.max(stored_mark, now), now + slack + interval)
  limit = math.min(limit, math.floor((now + slack - mark) / interval) + 1)
end

local claim, count, lapsed = false, nil, redis.call('ZRANGEBYSCORE', leases, '-inf', digits(now), 'LIMIT', 0, 1)[1]
if redis.call('ZSCORE', leases, lease) then
  claim = give_again(1, lease)
elseif lapsed then
  write_even_if_full()
  redis.call('ZADD', leases, 0, lapsed)
  claim = give_again(2, lapsed)
elseif not paused and limit > 0 and not is_at_most_leases() then
  claim, count = take_due()
end

local next_entry = not paused and earliest(queue)
if interval then
  mark = mark + (count or 0) * interval
  if count or mark < stored_mark then
    write_even_if_full()
    redis.call('HSET', task, 'paced_until', digits(mark))
  end
  if next_entry and mark - slack > now then next_entry = math.max(next_entry, mark - slack) end
end
if is_at_most_leases() then
  next_entry = false
  write_even_if_full()
  redis.call('HSET', task, 'awaited', 1)
end
return {digits(now), 1, digits(next_entry), digits(earliest(leases)), claim}
