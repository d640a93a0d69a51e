-- Makes a table and takes every player's claim, or does nothing.
-- Returns {'created'}, {'exists'}, {'lapsed'}, {'maintenance'}, {'full'} or {'busy', players...}.
local me, id, format, most_tables, opened = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local players = {unpack(ARGV, 6)}

if redis.call('EXISTS', 'kozel:table:' .. id, 'kozel:result:' .. id) > 0 then return {'exists'} end
if redis.call('EXISTS', 'kozel:lease:' .. me) == 0 then return {'lapsed'} end
if redis.call('EXISTS', 'kozel:maintenance') == 1 then return {'maintenance'} end
if redis.call('SCARD', 'kozel:tables') >= most_tables then return {'full'} end

local busy = {'busy'}
for _, player in ipairs(players) do
  local _, claim = claim_of(player)
  if claim == 'held' then busy[#busy + 1] = player end
end
if #busy > 1 then return busy end

redis.call('HSET', 'kozel:table:' .. id, 'owner', me, 'epoch', 1, 'format', format)
for _, player in ipairs(players) do set_claim(player, id, 'held') end
redis.call('RPUSH', 'kozel:log:' .. id, opened)
redis.call('SADD', 'kozel:owned:' .. me, id)
redis.call('SADD', 'kozel:tables', id)
return {'created'}
