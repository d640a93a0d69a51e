"""A club's regular evening.

`schedule` says when it is, and `evening` holds one while it is changed. Each week is an occasion of
`meetings.attendance`, and the whole evening is one of `meetings.reminders`.
"""
