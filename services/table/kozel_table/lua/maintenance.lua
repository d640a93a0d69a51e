-- Turns maintenance on or off.
if ARGV[1] == '1' then redis.call('SET', 'kozel:maintenance', 1) else redis.call('DEL', 'kozel:maintenance') end
