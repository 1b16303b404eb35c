-- Opens a script in the Rust tests. It refuses a number that Redis 7.2.0 to 7.2.4 might write as 1e+13.
local function strictly(call)
  return function(...)
    for _, argument in ipairs({...}) do
      assert(type(argument) ~= 'number' or math.abs(argument) < 1e7, 'a large number goes to a command')
    end
    return call(...)
  end
end
local redis = {call = strictly(redis.call), pcall = strictly(redis.pcall), error_reply = redis.error_reply}
