-- Returns {those of the given tables that have neither a live match nor a result, the other live tables}.
--
-- ARGV: a JSON array of the tables' ids.
local unasked, missing, others = {}, {}, {}
for _, id in ipairs(redis.call('SMEMBERS', 'kozel:tables')) do unasked[id] = true end

for _, id in ipairs(cjson.decode(ARGV[1])) do
  if unasked[id] then
    unasked[id] = nil
  elseif redis.call('EXISTS', 'kozel:table:' .. id, 'kozel:result:' .. id) == 0 then
    missing[#missing + 1] = id
  end
end
for id in pairs(unasked) do others[#others + 1] = id end
return {missing, others}
