-- Goes before check_in.lua and renew.lua, whose last two arguments are these. All times are in milliseconds.
local gateway_ms, longest_silence = tonumber(ARGV[#ARGV - 1]), tonumber(ARGV[#ARGV])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local stored = redis.call('HMGET', 'kozel:gateway:outages', 'checked_in_at', 'ended_at', 'lobby_ended_at', 'downtime', 'lobby_is_down')
local ended_at, lobby_ended_at, downtime = tonumber(stored[2]) or 0, tonumber(stored[3]) or 0, tonumber(stored[4]) or 0
if stored[5] == '1' then lobby_ended_at = now end

-- An older replica takes check-ins too, and notes them only in the key that expires.
local left = redis.call('PTTL', 'kozel:gateway')
local silence = left > 0 and gateway_ms - left or math.max(gateway_ms, now - (tonumber(stored[1]) or now))
if silence > longest_silence then ended_at, downtime = now, downtime + silence end

