"""Matches by arrangement: two pairs agree on a time, and get their table. A challenge, or a league's game.

The rules are in `arrangement`, and those of who may challenge whom in `challenge_limits`. Both are pure.
Every change goes through `updater`, but for what a tournament does to its games, which `leagues` follows.
Timed steps, the bounds of a time and the words of reminders are those of `meetings`.
"""
