-- Reads claims.

local function killed_of(lease)
  local ids = redis.call('HGET', notes, 'killed:' .. lease)
  return ids and cmsgpack.unpack(ids) or {}
end

-- Its origin, lease, record, ids, entries and their series, the cron state, the last pause, its note,
-- and the ids that are to be killed.
local function claim_reply(origin, lease, claim, ids, records, is_new)
  local all_series = {}
  for i = 1, has_series and #ids or 0 do all_series[i] = series_of(ids[i]) end
  return {
    origin, lease, claim, ids, records, all_series, schedule and cron_state(),
    (schedule or has_series) and redis.call('HMGET', task, 'paused_from', 'paused_until'),
    not is_new and redis.call('HGET', notes, 'note:' .. lease), is_new and {} or killed_of(lease),
  }
end

-- False if the lease has lost its record or its ids.
local function claim_again(origin, lease, wants_payload)
  local claim, ids = redis.call('HGET', claims, lease), ids_of(lease)
  if not claim or #ids == 0 then return false end
  local _, _, first_due, first_failures, batch = struct.unpack(CLAIM, claim)
  local records = {}
  for i, id in ipairs(ids) do
    local entry = redis.call('HGET', entries, id) or ''
    local time, due, failure_count, alone = head(entry)
    if batch == 0 then due, failure_count = first_due, first_failures end
    local payload = batch == 0 and wants_payload and entry:sub(PAYLOAD) or ''
    records[i] = struct.pack(HEAD, time, due, failure_count, alone) .. payload
  end
  return claim_reply(origin, lease, claim, ids, records, false)
end
