-- Returns the claims of the leases that are alive.
local found = {}
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, digits(clock() + 1), '+inf')) do
  found[#found + 1] = claim_again(0, lease, false) or nil
end
return found
