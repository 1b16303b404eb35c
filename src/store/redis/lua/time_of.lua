-- Takes an id. Returns the entry's time, or nil.
local entry = redis.call('HGET', entries, ARGV[1])
return entry and not redis.call('ZSCORE', failed, ARGV[1]) and digits((head(entry)))
