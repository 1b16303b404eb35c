-- Follows clock.lua in the Rust tests, which set the time. Where they do not, it is the real one.
local real_clock = clock
local function clock(adds_entries)
  return tonumber(redis.call('HGET', 'mexti:scheduler:test', 'now')) or real_clock(adds_entries)
end
