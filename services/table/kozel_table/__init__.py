"""The table service: runs live matches, with their clocks and absent players. Its data is in Redis.

A player's command comes in through `gateway_streams`, is decided by the pure logic in `play`, and is stored
and then sent out by `journal`. `replica` decides which tables this process owns.
"""
