"""Times to meet: booked tables, and the site's regular evening.

Each is an *occasion*, and is built from parts that both share: `recurrence` says when the next one is,
`attendance` who will come, and `reminders` runs what is due.

A booking is no table until its time, so nothing that expires, fills or starts tables can touch it early.
Its rules are in `booking`, players change it in `bookings`, and `booking_steps` has its timed steps.
"""
