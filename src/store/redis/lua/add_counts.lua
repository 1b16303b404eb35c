-- Takes whether these are the counts of the whole namespace, and for each slot its number, its period and four
-- numbers to add. A slot is kept as a MessagePack array of its period and its sums.
if not version and ARGV[1] ~= '1' then return nil end
for i = 2, #ARGV, 6 do
  local stored, period = redis.call('HGET', counts, ARGV[i]), tonumber(ARGV[i + 1])
  local slot = stored and cmsgpack.unpack(stored)
  if not slot or slot[1] ~= period then slot = {period, 0, 0, 0, 0} end
  for sum = 2, 5 do slot[sum] = slot[sum] + tonumber(ARGV[i + sum]) end
  redis.call('HSET', counts, ARGV[i], cmsgpack.pack(slot))
end
