-- Takes the list of a namespace, and adds tasks to it. As in lib/task.lua, it deletes first.
redis.call('SREM', KEYS[1], '')
for _, name in ipairs(ARGV) do redis.call('SADD', KEYS[1], name) end
