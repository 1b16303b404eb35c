-- Takes an id. Returns whether there was such an entry.
if schedule then return redis.error_reply('CRON task') end
return cancel(ARGV[4])
