-- Goes before adopt.lua and renew.lua, whose first four arguments are these. All times are in milliseconds.
-- It decides only when a table changes hands. Who may write is decided by the table's owner and epoch.
local me, my_address, format, lease_ms = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local late_ms = lease_ms / 2
-- Longer than the time between renewals, so that a replica that has only lost a connection keeps its lease.
local last_chance_ms = 600
-- How long the others get to find Redis again. It also delays the tables of one that died together with Redis.
local patience_ms = 2000
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function is_subscribed(replica)
  local reply = redis.pcall('PUBSUB', 'NUMSUB', 'kozel:alive:' .. replica)
  return (reply[2] or 0) > 0
end

local my_key = 'kozel:replicas:' .. me
local renewed_at, was_subscribed, patient_until = unpack(redis.call('HMGET', my_key, 'renewed_at', 'subscribed', 'patient_until'))
local am_subscribed = is_subscribed(me)
local was_disconnected = was_subscribed == '1' and not am_subscribed
-- Whatever has kept this replica from Redis, such as a failover, may be keeping the others from it still.
local was_away = was_disconnected or now - (tonumber(renewed_at) or now) > late_ms
local is_patient = was_away or now < (tonumber(patient_until) or 0)

-- Returns 'alive', 'late' (not heard from lately, but its tables are still its own) or 'gone'.
local function state_of(replica)
  local lease, key = 'kozel:lease:' .. replica, 'kozel:replicas:' .. replica
  local left = redis.call('PTTL', lease)
  local address, subscribed, missed_at = unpack(redis.call('HMGET', key, 'address', 'subscribed', 'missed_at'))
  -- One that had our address will not be back. One with no address has handed over, or is of an older release,
  -- which lets its tables go with its lease.
  local may_return = is_patient and address and address ~= my_address
  if left == -2 then
    if not may_return then return 'gone' end
    redis.call('HSETNX', key, 'missed_at', now)
    return now - (tonumber(missed_at) or now) < patience_ms and 'late' or 'gone'
  end
  if subscribed == '1' and not is_subscribed(replica) then
    -- The kernel closes a dead process's connections. A slow or frozen one's stay open.
    if not may_return and left > last_chance_ms then redis.call('PEXPIRE', lease, last_chance_ms) end
    return 'late'
  end
  return left >= 0 and left < late_ms and 'late' or 'alive'
end

