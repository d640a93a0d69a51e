"""How a tournament goes on once it has started: when its games begin, and what a change does to them."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence, Set

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import is_untouched

LEAST_POLL_SECONDS = 0.2
_POLL_SECONDS, _DESERTED_POLL_SECONDS = 2, 20


class Scheduler:
    """A subclass overrides only what differs. The hooks that are not abstract do nothing by default."""

    def __init__(self, event: Event) -> None:
        self.event = event

    def can_start(self) -> bool:
        return len(entries.ready_to_start(self.event)) >= self.event.fewest_entries

    @abstractmethod
    def start(self) -> None:
        """Makes the first games."""

    @abstractmethod
    def advance(self) -> None:
        """Does all that is due in a running tournament. It is idempotent."""

    @abstractmethod
    def end_break(self) -> None:
        """Ends a break at an organiser's request."""

    def next_due(self) -> float | None:
        """Returns when to advance a running tournament again if nobody does anything, or None for never."""
        event = self.event
        if event.settings.in_person or not event.open_games():
            return self._stage_ends_at()
        is_deserted = event.tournament.paused and is_untouched(event.round)
        seconds = _DESERTED_POLL_SECONDS if is_deserted else _POLL_SECONDS
        return event.now + max(seconds * event.time_scale, LEAST_POLL_SECONDS)

    @abstractmethod
    def _stage_ends_at(self) -> float | None:
        """Returns when something is next due, while there is no online table to watch."""

    @abstractmethod
    def follow_result(self, number: int, game: pb.Game, before: pb.Game, *, has_readmitted: bool) -> int:
        """Follows a result typed in round `number`. Returns the round that it has paired again, or 0."""

    @abstractmethod
    def erase_result(self, number: int, game: pb.Game, absent: Sequence[pb.Entry]) -> None:
        """Erases a result of round `number`, and lets those who are out for missing the game back in."""

    def check_allowed(self, deed: pb.Deed) -> None:
        """Refuses an organiser's action that makes no sense here."""

    def follow_admission(self, entry: pb.Entry) -> None:
        """Fits in an entry that has just been admitted."""

    def follow_entries(self) -> None:
        """Updates the coming games after somebody has come or gone."""

    def follow_settings(self, before: pb.TournamentSettings) -> None:
        """Applies settings that have changed after the start."""

    def wait_for_arrivals(self) -> None:
        """Starts the time to arrive anew, and gives a table to each open game that has none."""

    def allow_for_outage(self) -> None:
        """Gives players their time to arrive back, after the lobby was down."""

    def drop_no_shows(self, missing: Mapping[str, Set[int]]) -> None:
        """Puts out those whose time to arrive has run out. `missing` has each table's empty seats."""
