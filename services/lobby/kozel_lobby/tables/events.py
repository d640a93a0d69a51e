"""What higher features hear of tables, through `Stores.on`, in a transaction that has locked the table.

The commonest changes are one statement, with no transaction, so their handlers may only read: `SeatsChanged`
at a table of no club and with no fixed seats, and `MatchStarted` for a match that is not from the queue.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import Table
from kozel_lobby.tables.origin import Origin


class SeatsChanged(NamedTuple):
    """Somebody has sat down or stood up. The table is about to be saved, or deleted if it is empty."""

    table: Table


class MatchStarted(NamedTuple):
    table: Table
    origin: Origin


class QuickMatchFailed(NamedTuple):
    """A table from the queue could not start, and is about to be deleted."""

    table: Table
    # Those who are in another match. Empty if somebody is absent, or the site has no room.
    busy_ids: Collection[str]


class EndedMatch(NamedTuple):
    table: Table
    summary: MatchSummary
    # False if `MatchStarted` was never emitted, as when the lobby crashed in the middle of the start.
    was_started: bool
    # A tournament had decided the game otherwise.
    was_called_off: bool


class MatchesEnded(NamedTuple):
    """Matches have ended. Each is in only one such event.

    A handler runs no statement unless some match concerns it.
    """

    matches: Sequence[EndedMatch]
