-- Takes a length. Returns so much of the last record, or nil.
local record = redis.call('LRANGE', runs, 0, 0)[1]
return record and record:sub(2, ARGV[1] + 1)
