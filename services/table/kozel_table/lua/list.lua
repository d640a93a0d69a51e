-- Returns each live table as {first entry, length of log, owner's address or ''}.
local tables = {}
for _, id in ipairs(redis.call('SMEMBERS', 'kozel:tables')) do
  local log, owner = 'kozel:log:' .. id, redis.call('HGET', 'kozel:table:' .. id, 'owner')
  tables[#tables + 1] = {redis.call('LINDEX', log, 0), redis.call('LLEN', log), redis.call('GET', 'kozel:lease:' .. owner) or ''}
end
return tables
