-- Takes ids. Returns how many of them it got to, and the entries of those that have one.
local found, size = {}, 0
for i, id in ipairs(ARGV) do
  local entry = redis.call('HGET', entries, id)
  if entry then found[#found + 1], size = describe(id, entry, state_of(id)), size + #entry end
  if size > PAGE then return {i, found} end
end
return {#ARGV, found}
