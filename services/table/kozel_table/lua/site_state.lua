-- Returns {1 if the site is in maintenance, how many tables are live}.
return {redis.call('EXISTS', 'kozel:maintenance'), redis.call('SCARD', 'kozel:tables')}
