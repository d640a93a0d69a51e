"""A league: a tournament whose rounds last days, and whose pairs arrange their own games.

A game gets its time and its table from `kozel_lobby.arrangements`. The deadline decides nothing by itself.
"""

from datetime import datetime, time, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request, stale
from kozel_lobby.time_zones import zone_named
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.rounds import Rounds

MAX_DAYS = 30
# How long a table waits, unless the organiser says otherwise.
WAIT_MINUTES = 15
# Late enough for an evening's game, and before the usual quiet hours, since the organiser is called then.
_DEADLINE_AT = time(22)


class League(Rounds):
    """Nobody forfeits for not coming, and an arrangement opens and closes its own table."""

    def wait_for_arrivals(self) -> None:
        """Gives each open game an arrangement, and the round a deadline that leaves a new one a day or so."""
        event = self.event
        if not (new := [game for game in event.open_games() if not game.arrangement_id]):
            return
        for game in new:
            game.arrangement_id = event.new_table_id()
        if not event.round.HasField("deadline"):
            event.round.deadline.FromDatetime(_evening_after(event, event.settings.round_days))
        elif seconds_of(event.round.deadline) < _evening_after(event, 1).timestamp():
            event.round.deadline.FromDatetime(_evening_after(event, 1))

    def next_due(self) -> float | None:
        games = self.event.open_games()
        if not games or any(game.table_id for game in games):
            return super().next_due()
        # At the deadline, one that has no organiser left is cancelled.
        deadline = seconds_of(self.event.round.deadline)
        return deadline if deadline > self.event.now else None


def deadline_of(tournament: pb.Tournament) -> Timestamp | None:
    """Returns the deadline of the round that is being played, if it has one."""
    is_running = tournament.state == pb.TOURNAMENT_STATE_RUNNING
    is_playing = is_running and tournament.rounds[-1].state == pb.ROUND_STATE_PLAYING
    return tournament.rounds[-1].deadline if is_playing and tournament.settings.round_days else None


def games_to_arrange(tournament: pb.Tournament) -> list[pb.Game]:
    """Returns the undecided games of a league's round, those in play included."""
    if deadline_of(tournament) is None:
        return []
    return [game for game in tournament.rounds[-1].games if game.arrangement_id and not game.decision]


def extend(event: Event, extension: pb.Extension) -> None:
    """Puts the round's deadline off. Raises STALE or BAD_REQUEST."""
    if not event.settings.round_days:
        raise bad_request("only a league's round has a deadline")
    deadline, asked = deadline_of(event.tournament), extension.deadline.seconds
    if deadline is None or extension.round != len(event.tournament.rounds):
        raise stale("that is not the round that is being played", reason="round_changed")
    if not max(event.now, deadline.seconds - 1) < asked <= event.now + MAX_DAYS * 86_400:
        raise bad_request(
            f"a new deadline is later than the old, and within {MAX_DAYS} days", reason="bad_deadline"
        )
    extension.deadline.nanos = 0
    deadline.CopyFrom(extension.deadline)


def awaits_organiser(event: Event) -> bool:
    """Returns whether the deadline has passed, and a game is left that only an organiser can move on."""
    deadline = deadline_of(event.tournament)
    if deadline is None or event.now < seconds_of(deadline):
        return False
    return any(not game.HasField("starts_at") for game in event.open_games())


def _evening_after(event: Event, days: int) -> datetime:
    zone = zone_named(event.settings.time_zone)
    return datetime.combine(
        datetime.fromtimestamp(event.now, zone).date() + timedelta(days), _DEADLINE_AT, zone
    )
