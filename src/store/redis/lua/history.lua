-- Takes a limit. Returns the last runs, and then the failures that are older than those.
local limit, recent_failures = tonumber(ARGV[1]), 0
local records = redis.call('LRANGE', runs, 0, limit - 1)
for _, record in ipairs(records) do
  if record:sub(1, 1) == 'f' then recent_failures = recent_failures + 1 end
end
if #records < limit then
  for _, record in ipairs(redis.call('LRANGE', failures, recent_failures, recent_failures + limit - #records - 1)) do
    records[#records + 1] = record
  end
end
return records
