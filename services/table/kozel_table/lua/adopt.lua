-- Loads a table under a new epoch, unless another replica owns it and still has its lease.
-- Returns {'adopted', epoch, log}, {'elsewhere', address}, {'missing'}, {'newer'} or {'lapsed'}.
local me, id, format = ARGV[1], ARGV[2], tonumber(ARGV[3])
local key = 'kozel:table:' .. id

local owner, stored_format = unpack(redis.call('HMGET', key, 'owner', 'format'))
if not owner then return {'missing'} end
local address = redis.call('GET', 'kozel:lease:' .. owner)
if address and owner ~= me then return {'elsewhere', address} end
if tonumber(stored_format) > format then return {'newer'} end
if redis.call('EXISTS', 'kozel:lease:' .. me) == 0 then return {'lapsed'} end

redis.call('SMOVE', 'kozel:owned:' .. owner, 'kozel:owned:' .. me, id)
redis.call('HSET', key, 'owner', me)
return {'adopted', redis.call('HINCRBY', key, 'epoch', 1), redis.call('LRANGE', 'kozel:log:' .. id, 0, -1)}
