"""Offers to pause and to resign. One stands until it is answered or withdrawn, or a bot takes its seat."""

from typing import Any

from kozel.internal.v1.table_log_pb2 import Entry
from kozel.v1.table_pb2 import ENDING_RESIGNED, Outcome
from kozel_table.play.attendance import Attendance
from kozel_table.play.game import Game


def agreed_resignation(game: Game, attendance: Attendance[Any]) -> Entry | None:
    """Returns the entry that ends the match, if every player of one side offers to resign.

    A poor connection must not resign a match, so a partner has a say until a bot has their seat.
    """
    if game.outcome is not None:
        return None
    rules = game.match.rules
    for seat in attendance.offer_resignation:
        side = rules.side_of(seat)
        if attendance.offer_resignation >= set(game.humans()).intersection(rules.seats_of(side)):
            return Entry(seat=seat, stopped=Outcome(ending=ENDING_RESIGNED, goats=[side]))
    return None


def all_here_agree_to_pause(game: Game, attendance: Attendance[Any]) -> bool:
    """Returns whether every connected player offers a pause, which is often for an absent one's sake."""
    here = attendance.connections.keys() & game.humans()
    return bool(here) and here <= attendance.offer_pause
