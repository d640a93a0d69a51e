"""What higher features hear of tournaments, through `Stores.on`."""

from typing import NamedTuple

from kozel.v1.tournament_pb2 import Tournament


class OwnEntryChanging(NamedTuple):
    """A player is about to enter or withdraw. Nothing is locked yet, and a refusal undoes what follows."""

    tournament_id: str
    player_id: str
    enters: bool


class TournamentChanged(NamedTuple):
    """A tournament has been stored, and its transaction still has it locked."""

    tournament: Tournament
    # The tournament as it was. It stays encoded, since few handlers need it.
    before: bytes
