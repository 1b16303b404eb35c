-- Reads a task.

local function outlook(now)
  return {digits(now), defined and 1 or 0, not paused and digits(earliest(queue)), digits(earliest(leases))}
end

-- The schedule, since when that holds, the trigger, the progress and the terms. What is missing is empty.
local function cron_state()
  if not schedule then return {'', '', '', '', ''} end
  local since, triggered, progress, terms = unpack(redis.call('HMGET', task, 'since', 'triggered', 'progress', 'terms'))
  return {schedule, digits(tonumber(since) or 0), digits(tonumber(triggered)) or '', progress or '', terms or ''}
end

-- Whether the task is defined, whether a lease holds the cron entry, that entry's time and failures,
-- and then the cron state. All are strings, which write_task.lua can compare.
local function definition()
  local entry = redis.call('HGET', entries, 'cron')
  local is_held = entry and not redis.call('ZSCORE', queue, 'cron') and not redis.call('ZSCORE', failed, 'cron')
    or not entry and redis.call('SISMEMBER', changed, 'cron') == 1
  local time, _, failure_count = head(entry)
  entry = defined and entry
  return {
    defined and '1' or '0', is_held and '1' or '0', entry and digits(time) or '', entry and digits(failure_count) or '',
    unpack(cron_state()),
  }
end

-- Of the workers that are alive. One of the first release has none.
local function worker_notes(now)
  local list = redis.call('ZRANGEBYSCORE', workers, digits(now + 1), '+inf')
  for i, worker in ipairs(list) do list[i] = redis.call('HGET', task, 'worker:' .. worker) or '' end
  return list
end

local function totals()
  return redis.call('HMGET', task, 'completed', 'skipped', 'failed', 'timed_out')
end

-- The outlook, the definition, the start of the oldest lease, the mark of the pace, the totals and the notes.
local function task_state(now)
  local view, oldest = outlook(now), nil
  for _, lease in ipairs(view[4] and redis.call('ZRANGEBYSCORE', leases, digits(now + 1), '+inf') or {}) do
    local claim = redis.call('HGET', claims, lease)
    if claim then oldest = math.min(oldest or math.huge, (select(2, struct.unpack(CLAIM, claim)))) end
  end
  return {view, definition(), digits(oldest), redis.call('HGET', task, 'paced_until'), totals(), worker_notes(now)}
end
