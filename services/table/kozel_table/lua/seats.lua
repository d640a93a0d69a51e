-- Goes before the scripts that read or write a player's claim.
--
-- After a rollback no replica can run or end a table of a later format, so its claim would keep the player out of every
-- match. Such a claim is therefore stored as 'left', which older replicas pass over, with the table's id in `held_at`.

-- Returns the table at which the player is seated and the state of that claim, or two falses.
local function claim_of(player)
  local id, claim, held_at = unpack(redis.call('HMGET', 'kozel:seat:' .. player, 'table', 'claim', 'held_at'))
  return id, id and held_at == id and 'held' or claim
end

local function set_claim(player, id, claim)
  local held_at = ''
  if claim == 'held' and tonumber(redis.call('HGET', 'kozel:table:' .. id, 'format')) > 1 then
    claim, held_at = 'left', id
  end
  redis.call('HSET', 'kozel:seat:' .. player, 'table', id, 'claim', claim, 'held_at', held_at)
end

