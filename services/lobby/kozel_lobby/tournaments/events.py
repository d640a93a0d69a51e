"""What higher features hear of tournaments, through `Stores.on`."""

from typing import NamedTuple

from kozel.v1.tournament_pb2 import Tournament


class OwnEntryChanging(NamedTuple):
    """A player is about to enter or withdraw. Nothing is locked yet, and a refusal undoes what follows."""

    tournament_id: str
    player_id: str
    enters: bool


class TournamentChanged(NamedTuple):
    """The transaction has locked the tournament."""

    tournament: Tournament
    # Encoded, since few handlers need it.
    before: bytes
