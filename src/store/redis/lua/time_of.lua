-- Takes an id. Returns the entry's time, or nil.
local entry = redis.call('HGET', entries, ARGV[4])
return entry and not redis.call('ZSCORE', failed, ARGV[4]) and (head(entry))
