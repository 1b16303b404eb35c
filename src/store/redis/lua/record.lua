-- Takes the four totals, the last success, how many records history keeps, and a record.
write_even_if_full()
if not is_listed() then return redis.error_reply('UNLISTED task') end
if redis.call('LRANGE', runs, 0, 0)[1] ~= ARGV[10] then keep_runs(4, 10) end
