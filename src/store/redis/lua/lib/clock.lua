-- In microseconds. Where TIME is forbidden, what is left until a known expiry tells the time. A script
-- that adds entries says so, since a full server must still refuse it.
local function clock(adds_entries)
  local time = redis.pcall('TIME')
  if time[1] then return time[1] * 1000000 + time[2] end
  if not adds_entries then write_even_if_full() end
  redis.call('SET', dial, '')
  redis.call('PEXPIREAT', dial, '10000000000000')
  local left = redis.call('PTTL', dial)
  redis.call('DEL', dial)
  return (1e13 - left) * 1000
end
