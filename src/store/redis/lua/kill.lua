-- Takes the name of a lease and an id. Returns whether the lease is alive and holds that entry.
local lease, id = unpack(ARGV)

local function has_id(ids)
  for _, other in ipairs(ids) do
    if other == id then return true end
  end
end

if (tonumber(redis.call('ZSCORE', leases, lease)) or 0) <= clock() or not has_id(ids_of(lease)) then return 0 end
local killed = killed_of(lease)
if not has_id(killed) then
  killed[#killed + 1] = id
  write_even_if_full()
  redis.call('HSET', notes, 'killed:' .. lease, cmsgpack.pack(killed))
end
return 1
