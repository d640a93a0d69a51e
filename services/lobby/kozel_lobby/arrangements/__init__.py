"""Challenges and leagues' games, for which two pairs agree on a time and then get a table.

The rules are in `arrangement`, and those of who may challenge whom in `challenge_limits`. Both are pure.
`updater` applies every change, except a tournament's changes to its games, which `leagues` applies.
Timed steps, the limits on a time and the words of reminders come from `meetings`.
"""
