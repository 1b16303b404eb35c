-- Returns the ids that leases hold, in a list for each.
local lists = redis.call('HVALS', held)
for i, ids in ipairs(lists) do lists[i] = cmsgpack.unpack(ids) end
return lists
