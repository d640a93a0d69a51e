-- Stores a batch. Each table's part is all or nothing, and needs this replica to own the table still, at the
-- epoch and the length of log that it expects. Returns the tables that were refused.
--
-- ARGV: the replica, then for each table
--   id, epoch, position, result or '', trace, count, entries..., count, (player, claim)...
local me = ARGV[1]
local has_lease = redis.call('EXISTS', 'kozel:lease:' .. me) == 1

local function is_mine(id, epoch, position)
  local owner, stored_epoch = unpack(redis.call('HMGET', 'kozel:table:' .. id, 'owner', 'epoch'))
  return has_lease and owner == me and stored_epoch == epoch and redis.call('LLEN', 'kozel:log:' .. id) == position
end

local function claims_table(player, id)
  return redis.call('HGET', 'kozel:seat:' .. player, 'table') == id
end

local function store(id, result, trace, entries, claims)
  for i = 1, #claims, 2 do
    -- A seat cannot be taken back by a player who has just sat down elsewhere.
    if claims[i + 1] == 'held' and not claims_table(claims[i], id) then return false end
  end
  for i = 1, #claims, 2 do
    local player, claim = claims[i], claims[i + 1]
    if claims_table(player, id) then
      if claim == 'freed' then
        redis.call('DEL', 'kozel:seat:' .. player)
      else
        redis.call('HSET', 'kozel:seat:' .. player, 'claim', claim)
      end
    end
  end
  if result == '' then
    if #entries > 0 then redis.call('RPUSH', 'kozel:log:' .. id, unpack(entries)) end
  else
    -- The result has the whole match, last move included.
    redis.call('HSET', 'kozel:result:' .. id, 'result', result, 'trace', trace)
    redis.call('ZADD', 'kozel:results', 0, id)
    redis.call('DEL', 'kozel:table:' .. id, 'kozel:log:' .. id)
    redis.call('SREM', 'kozel:owned:' .. me, id)
    redis.call('SREM', 'kozel:tables', id)
  end
  return true
end

local at = 2
local function counted()
  local first, last = at + 1, at + tonumber(ARGV[at])
  at = last + 1
  return {unpack(ARGV, first, last)}
end

local refused = {}
while at <= #ARGV do
  local id, epoch, position, result, trace = unpack(ARGV, at, at + 4)
  at = at + 5
  local entries = counted()
  local claims = counted()
  if not (is_mine(id, epoch, tonumber(position)) and store(id, result, trace, entries, claims)) then
    refused[#refused + 1] = id
  end
end
return refused
