-- Takes or keeps a replica's lease, and finds tables whose owner has gone.
-- Returns {1 if the lease or the subscription had been lost, 1 if it is subscribed, orphans,
-- the time since a check-in, an outage and the lobby's outage, all downtime}.
local has_failed, most = ARGV[5] == '1', ARGV[6]

local had_lapsed = not redis.call('SET', 'kozel:lease:' .. me, my_address, 'PX', lease_ms, 'GET')
redis.call('SADD', 'kozel:replicas', me)
redis.call('HSET', my_key, 'address', my_address, 'renewed_at', now, 'subscribed', am_subscribed and 1 or 0)
redis.call('HDEL', my_key, 'missed_at')
redis.call('EXPIRE', my_key, 3600)
if was_away or has_failed then
  is_patient = true
  redis.call('HSET', my_key, 'patient_until', now + patience_ms)
end

local orphans = {}
for _, replica in ipairs(redis.call('SMEMBERS', 'kozel:replicas')) do
  if replica ~= me and state_of(replica) == 'gone' then
    local some = redis.call('SRANDMEMBER', 'kozel:owned:' .. replica, most)
    if #some == 0 then
      redis.call('SREM', 'kozel:replicas', replica)
      redis.call('DEL', 'kozel:replicas:' .. replica)
    end
    for _, id in ipairs(some) do
      if tonumber(redis.call('HGET', 'kozel:table:' .. id, 'format') or 0) <= format then
        orphans[#orphans + 1] = id
      end
    end
  end
end
return {(had_lapsed or was_disconnected) and 1 or 0, am_subscribed and 1 or 0, orphans,
  silence, now - ended_at, now - lobby_ended_at, downtime}
