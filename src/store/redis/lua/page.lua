-- Takes the state, which is waiting or failed, a limit, and perhaps the place and id to begin behind.
-- Returns whether this is the last page, and its entries.
local state, limit, after_score, after_id = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4]
local key = state == FAILED and failed or queue

-- In the order of a sorted set. Lua's own goes by the server's locale.
local function is_behind_cursor(id)
  for i = 1, math.min(#id, #after_id) do
    if id:byte(i) ~= after_id:byte(i) then return id:byte(i) > after_id:byte(i) end
  end
  return #id > #after_id
end

-- A binary search among those with the cursor's score, which may be millions.
local function first_rank()
  local low, high = redis.call('ZCOUNT', key, '-inf', '(' .. after_score), redis.call('ZCOUNT', key, '-inf', after_score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if is_behind_cursor(redis.call('ZRANGE', key, digits(middle), digits(middle))[1]) then
      high = middle
    else
      low = middle + 1
    end
  end
  return low
end

-- One more for the cron entry, and one to see whether any are left.
local first, found, size = after_score and first_rank() or 0, {}, 0
local members = redis.call('ZRANGE', key, digits(first), digits(first + limit + 1), 'WITHSCORES')
for i = 1, #members, 2 do
  local id = members[i]
  if id ~= 'cron' then
    if #found == limit or size > PAGE then return {0, found} end
    local entry = redis.call('HGET', entries, id) or ''
    found[#found + 1], size = describe(id, entry, state, members[i + 1]), size + #entry
  end
end
return {1, found}
