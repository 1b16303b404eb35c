-- Adds to a task's history and totals.

-- Takes the places in ARGV of the four totals, which the last success and the number of records that
-- history keeps follow, and of the first record. The records are the last arguments.
local function keep_runs(first_total, first_record)
  for i, total in ipairs({'completed', 'skipped', 'failed', 'timed_out'}) do
    if ARGV[first_total + i - 1] ~= '0' then redis.call('HINCRBY', task, total, ARGV[first_total + i - 1]) end
  end
  local last_success, kept = unpack(ARGV, first_total + 4, first_total + 5)
  if last_success ~= '' then redis.call('HSET', task, 'last_success', last_success) end
  for i = first_record, #ARGV do
    for _, list in ipairs(ARGV[i]:sub(1, 1) == 'f' and {runs, failures} or {runs}) do
      redis.call('LPUSH', list, ARGV[i])
      redis.call('LTRIM', list, 0, kept - 1)
    end
  end
end
