-- In microseconds. Where TIME is forbidden, what is left until a known expiry tells the time.
local function clock()
  local time = redis.pcall('TIME')
  if time[1] then return time[1] * 1000000 + time[2] end
  redis.call('SET', KEYS[12], '')
  redis.call('PEXPIREAT', KEYS[12], 1e13)
  local left = redis.call('PTTL', KEYS[12])
  redis.call('DEL', KEYS[12])
  return (1e13 - left) * 1000
end
