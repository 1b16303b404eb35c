-- Takes an id. Returns 0 if there is no such entry or it is held, 1 if it is due now, and 2 if it repeats.
if schedule then return redis.error_reply('CRON task') end
local id = ARGV[4]
local entry, state = redis.call('HGET', entries, id), state_of(id)
if not entry or state == RUNNING then return 0 end
if series_of(id) then return 2 end
local now, time, due, failure_count, alone = clock(), head(entry)
if state == FAILED then time, failure_count, alone = now, 0, 0 end
time = math.min(time, now)
set(id, time, struct.pack(HEAD, time, due, failure_count, alone) .. entry:sub(PAYLOAD))
if state == FAILED then strip(id) end
return 1
