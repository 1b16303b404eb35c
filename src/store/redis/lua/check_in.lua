-- Takes the name of a worker, for how long it counts as alive, and its note. Returns the task's state.
local worker, length, note = unpack(ARGV)
local now = clock()
if not version then return task_state(now) end
write_even_if_full()
local gone = redis.call('ZRANGEBYSCORE', workers, '-inf', digits(now))
if length == '0' then gone[#gone + 1] = worker end
for _, other in ipairs(gone) do
  redis.call('ZREM', workers, other)
  redis.call('HDEL', task, 'worker:' .. other)
end
if length ~= '0' then
  redis.call('ZADD', workers, digits(now + length), worker)
  redis.call('HSET', task, 'worker:' .. worker, note)
end
local state = task_state(now)
-- The first release ends a lease and leaves its notes.
if not state[1][4] then redis.call('UNLINK', notes) end
return state
