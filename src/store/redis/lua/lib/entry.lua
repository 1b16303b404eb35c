-- Reads entries.
local WAITING, RUNNING, FAILED = 0, 1, 2

-- False, or the rule and the progress. Both are empty if they are damaged.
local function series_of(id)
  local packed = has_series and redis.call('HGET', series, id)
  if not packed then return false end
  local is_read, parts = pcall(cmsgpack.unpack, packed)
  is_read = is_read and type(parts) == 'table' and type(parts[1]) == 'string' and type(parts[2]) == 'string'
  return is_read and {parts[1], parts[2]} or {'', ''}
end

-- For an entry that has a record. Also gives its place in that state.
local function state_of(id)
  local score = redis.call('ZSCORE', queue, id)
  if score then return WAITING, score end
  score = redis.call('ZSCORE', failed, id)
  return score and FAILED or RUNNING, score or '0'
end

-- Its id, record, series, state, place and last error. An error follows the due time that it is for,
-- since the first release sets an entry and leaves its error.
local function describe(id, entry, state, score)
  local _, _, failure_count = head(entry)
  local error = (failure_count > 0 or state == FAILED) and redis.call('HGET', errors, id)
  return {id, entry, series_of(id), state, score, error and error:sub(1, 8) == entry:sub(9, 16) and error:sub(9)}
end

-- A page ends with the entry that takes it past so many bytes.
local PAGE = 2 * 1024 * 1024
