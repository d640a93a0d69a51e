-- Returns the table at which a player is seated and the state of that claim, or two nils.
return redis.call('HMGET', 'kozel:seat:' .. ARGV[1], 'table', 'claim')
