"""A club's regular evening.

`schedule` says when it is, and `updater` applies every change. Each week is an occasion for
`meetings.attendance`, and the whole evening is one occasion for `meetings.reminders`.
"""
