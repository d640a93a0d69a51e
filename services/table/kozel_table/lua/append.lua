-- Stores a batch. Each table's part is all or nothing, and needs this replica to own the table still, at the
-- epoch and the length of log that it expects. Returns the tables that were refused.
-- A batch may be sent again if its reply was lost. A part with no entries only makes the check.
--
-- ARGV: the replica, its lease's length, and the batch as one string, since the client is slow with many arguments. For each table:
--   epoch, position, how many entries, how many parts of claims, 1 if `pending` follows: four bytes each
--   id, result or '', trace, entries..., (player, claim)..., pending: each after four bytes of its length
local me = ARGV[1]
-- A replica that stores moves is alive. Only renew.lua takes a lapsed lease again, since it reports the lapse.
redis.call('PEXPIRE', 'kozel:lease:' .. me, ARGV[2])

local function claims_table(player, id)
  return redis.call('HGET', 'kozel:seat:' .. player, 'table') == id
end

local function store(id, epoch, result, trace, entries, claims, pending)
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
        set_claim(player, id, claim)
      end
    end
  end
  if result == '' then
    if #entries > 0 then redis.call('RPUSH', 'kozel:log:' .. id, unpack(entries)) end
    if pending then redis.call('HSET', 'kozel:table:' .. id, 'pending', pending, 'pending_epoch', epoch) end
  else
    -- The result has the whole match, last move included.
    redis.call('HSET', 'kozel:result:' .. id, 'result', result, 'trace', trace)
    -- Below zero, so new results are published before any repeat, and in the order in which they ended.
    local seconds, microseconds = unpack(redis.call('TIME'))
    redis.call('ZADD', 'kozel:results', seconds + microseconds / 1e6 - 2 ^ 32, id)
    redis.call('DEL', 'kozel:table:' .. id, 'kozel:log:' .. id)
    redis.call('SREM', 'kozel:owned:' .. me, id)
    redis.call('SREM', 'kozel:tables', id)
  end
  return true
end

local function append(id, epoch, position, result, trace, entries, claims, pending)
  local owner, stored_epoch = unpack(redis.call('HMGET', 'kozel:table:' .. id, 'owner', 'epoch'))
  if not owner then return redis.call('HGET', 'kozel:result:' .. id, 'result') == result end
  if owner ~= me or tonumber(stored_epoch) ~= epoch then return false end
  local log = 'kozel:log:' .. id
  local length = redis.call('LLEN', log)
  if length == position then return store(id, epoch, result, trace, entries, claims, pending) end
  return result == '' and length == position + #entries and redis.call('LINDEX', log, -1) == entries[#entries]
end

local batch, at = ARGV[3], 1
local function strings(count)
  local list = {}
  for i = 1, count do list[i], at = struct.unpack('>I4c0', batch, at) end
  return list
end

local refused = {}
while at <= #batch do
  local epoch, position, entry_count, claim_count, has_pending, id, result, trace
  epoch, position, entry_count, claim_count, has_pending, id, result, trace, at =
    struct.unpack('>I4I4I4I4I4I4c0I4c0I4c0', batch, at)
  local entries = strings(entry_count)
  local claims = strings(claim_count)
  local pending = has_pending == 1 and strings(1)[1]
  -- One table's damaged keys must not fail the batch, which would be sent again for ever.
  local has_run, is_stored = pcall(append, id, epoch, position, result, trace, entries, claims, pending)
  if not (has_run and is_stored) then refused[#refused + 1] = id end
end
return refused
