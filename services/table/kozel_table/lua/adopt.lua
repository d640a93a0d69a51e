-- Loads a table under a new epoch, unless another replica owns it and has not gone.
-- Returns {'adopted', epoch, log, former owner, pending}, {'elsewhere', address}, {'late'}, {'missing'}, {'newer'} or {'lapsed'}.
local id = ARGV[5]
local key = 'kozel:table:' .. id

local owner, stored_format, last_epoch = unpack(redis.call('HMGET', key, 'owner', 'format', 'epoch'))
if not owner then return {'missing'} end
if owner ~= me then
  local state = state_of(owner)
  if state == 'alive' then return {'elsewhere', redis.call('GET', 'kozel:lease:' .. owner)} end
  if state == 'late' then return {'late'} end
end
if tonumber(stored_format) > format then return {'newer'} end
if redis.call('EXISTS', 'kozel:lease:' .. me) == 0 then return {'lapsed'} end

redis.call('SMOVE', 'kozel:owned:' .. owner, 'kozel:owned:' .. me, id)
-- A failover may have lost the last adoption, so a mere count could give its epoch out again.
local seconds_since_2026 = tonumber(redis.call('TIME')[1]) - 1767225600
local epoch = math.max(tonumber(last_epoch) + 1, seconds_since_2026)
-- An older replica takes a table without its offers, and those must not come back after it.
local pending, pending_epoch = unpack(redis.call('HMGET', key, 'pending', 'pending_epoch'))
if pending_epoch ~= last_epoch then pending = '' end
redis.call('HSET', key, 'owner', me, 'epoch', epoch, 'pending', pending, 'pending_epoch', epoch)
return {'adopted', epoch, redis.call('LRANGE', 'kozel:log:' .. id, 0, -1), owner, pending}
