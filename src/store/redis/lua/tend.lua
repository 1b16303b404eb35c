-- Takes the name of a lease, its new length or nothing, and perhaps a note. Returns whether it still
-- holds, and the ids that are to be killed.
local lease, length, note = unpack(ARGV)
local until_time = redis.call('ZSCORE', leases, lease)
if not until_time or until_time == '0' then return {0, {}} end
if length ~= '' or note then write_even_if_full() end
if length ~= '' then redis.call('ZADD', leases, digits(clock() + length), lease) end
if note then redis.call('HSET', notes, 'note:' .. lease, note) end
return {1, killed_of(lease)}
