-- Gives up a replica's lease for good, so that nobody waits for its return.
redis.call('DEL', 'kozel:lease:' .. ARGV[1], 'kozel:replicas:' .. ARGV[1])
