-- Notes that a gateway is up, which ends any outage, and whether it can reach the lobby.
redis.call('SET', 'kozel:gateway', 1, 'PX', gateway_ms)
redis.call('HSET', 'kozel:gateway:outages', 'checked_in_at', now, 'ended_at', ended_at, 'lobby_ended_at', lobby_ended_at,
  'downtime', downtime, 'lobby_is_down', ARGV[1])
