-- Takes or keeps a replica's lease, and finds tables whose owner has lost its own.
-- Returns {1 if the lease is held, orphans, the time since a check-in, an outage and the lobby's outage, all downtime}.
local me, address, lease_ms, is_new, format, most = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]

if not redis.call('SET', 'kozel:lease:' .. me, address, 'PX', lease_ms, is_new == '1' and 'NX' or 'XX') then
  return {0, {}}
end
redis.call('SADD', 'kozel:replicas', me)

local orphans = {}
for _, replica in ipairs(redis.call('SMEMBERS', 'kozel:replicas')) do
  if redis.call('EXISTS', 'kozel:lease:' .. replica) == 0 then
    local some = redis.call('SRANDMEMBER', 'kozel:owned:' .. replica, most)
    if #some == 0 then redis.call('SREM', 'kozel:replicas', replica) end
    for _, id in ipairs(some) do
      if tonumber(redis.call('HGET', 'kozel:table:' .. id, 'format') or 0) <= format then
        orphans[#orphans + 1] = id
      end
    end
  end
end
return {1, orphans, silence, now - ended_at, now - lobby_ended_at, downtime}
