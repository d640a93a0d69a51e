"""Tables, from opening to the end of their match.

A seat is taken in `open_tables`, by the rules in `seating` and `admission`. `matches` starts and finishes the
match, and `events` has what other features hear of it.
"""
