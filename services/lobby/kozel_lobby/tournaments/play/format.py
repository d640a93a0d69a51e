"""What a format decides: who meets whom, and who stands where."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import NOBODY


class Format(ABC):
    """A subclass overrides only what differs, and keeps no state of the tournament."""

    # Whether a corrected winner makes a round that has not begun out of date.
    pairs_by_wins = False

    @abstractmethod
    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
        """Returns the rows, best first."""

    def next_games(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
        """Returns the next round's games, or none at the end. It keeps what it can of those `posted`."""
        return []

    def rounds_planned(self, event: Event) -> int:
        """Returns how many rounds a running tournament will have, as things stand."""
        return len(event.tournament.rounds)

    def seed(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> None:
        """Numbers those who start, the best rated first."""
        for entry in event.tournament.entries:
            entry.seed = 0
        for seed, entry in enumerate(sorted(event.entries_in(), key=lambda entry: -entry.rating_points), 1):
            entry.seed = seed

    def takes_newcomers(self, event: Event) -> bool:
        return True

    def settle_without_play(self, event: Event, game: pb.Game) -> None:
        """Decides a game that lacks a side, as a bye or a forfeit."""
        there = [one for one in game.entries if one and event.entry(one).state == pb.ENTRY_STATE_IN]
        if len(there) < 2 and not game.erased:
            game.winner = there[0] if there else NOBODY
            game.decision = pb.DECISION_BYE if there and NOBODY in game.entries else pb.DECISION_FORFEIT
