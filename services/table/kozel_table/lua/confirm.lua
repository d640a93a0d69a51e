-- Notes that a consumer has stored a result, and forgets the result once all of ARGV[3...] have.
local id, consumer = ARGV[1], ARGV[2]
local key = 'kozel:result:' .. id

if redis.call('EXISTS', key) == 0 then return end
redis.call('HSET', key, consumer, 1)
for i = 3, #ARGV do
  if redis.call('HEXISTS', key, ARGV[i]) == 0 then return end
end
redis.call('DEL', key)
redis.call('ZREM', 'kozel:results', id)
