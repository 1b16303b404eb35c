-- Returns nil, or a cron task's schedule, since when that holds, its trigger and its progress.
return schedule and redis.call('HMGET', task, 'schedule', 'since', 'triggered', 'progress')
