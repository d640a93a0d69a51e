"""A table as pure logic: an event and the time go in; entries to store and frames to send come out.

Start at `table.py`. A player's move, whether a tile, a knock or a draw, is checked in `commands.py`. The
knock that the server makes for a player with no tile to lay is `FORCED_MOVE` in `clocks.py`.
"""
