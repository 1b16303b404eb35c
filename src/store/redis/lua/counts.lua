-- Takes the first slot's number, and that after the last. Returns the number, period and sums of each that is in use.
local numbers, slots = {}, {}
for number = tonumber(ARGV[1]), ARGV[2] - 1 do numbers[#numbers + 1] = number end
for i, stored in ipairs(redis.call('HMGET', counts, unpack(numbers))) do
  if stored then slots[#slots + 1] = {numbers[i], unpack(cmsgpack.unpack(stored))} end
end
return slots
