"""A tournament while it is being changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOURNAMENT_OVER
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, not_found
from kozel_api.times import timestamp_at
from kozel_lobby.tournaments.play.games import pair_in_round, side_in


class Uptime(NamedTuple):
    """Whether players could reach the site."""

    last_worked_at: float = inf
    # The time since the last outage, or 0 during one.
    seconds: float = inf


class Gone(NamedTuple):
    """Who can no longer have a part in the tournament, as things stand."""

    players: frozenset[str] = frozenset()
    organisers: frozenset[str] = frozenset()
    # Each standing pair that has parted: its id, and its two players'.
    pairs: frozenset[frozenset[str]] = frozenset()
    club: bool = False
    # Who takes the tournament over if it has no deputy.
    club_owner_id: str = ""

    def lapse_of(self, pair: Pair) -> pb.Lapse.ValueType:
        """Returns why the pair can no longer play, if it cannot."""
        ids = {player.id for player in pair.players}
        if ids & self.players:
            return pb.LAPSE_PLAYER_GONE
        return pb.LAPSE_PAIR_PARTED if ids | {pair.id} in self.pairs else pb.LAPSE_UNSPECIFIED


@dataclass(slots=True)
class Event:
    """A tournament at one moment, with who has gone and with the log lines that are not stored yet."""

    tournament: pb.Tournament
    now: float
    new_table_id: Callable[[], str]
    time_scale: float = 1
    uptime: Uptime = field(default_factory=Uptime)
    gone: Gone = field(default_factory=Gone)
    log: list[pb.LogLine] = field(default_factory=list)

    @property
    def settings(self) -> pb.TournamentSettings:
        return self.tournament.settings

    @property
    def is_solo(self) -> bool:
        """Whether people enter alone."""
        return bool(self.settings.partners)

    @property
    def is_winners_stay(self) -> bool:
        return self.settings.format == pb.FORMAT_WINNERS_STAY

    @property
    def is_knockout(self) -> bool:
        return self.settings.format == pb.FORMAT_KNOCKOUT

    @property
    def fewest_entries(self) -> int:
        """How many entries it takes to fill a table."""
        return 4 if self.is_solo else 2

    @property
    def has_started(self) -> bool:
        return self.tournament.state != pb.TOURNAMENT_STATE_ENTERING

    @property
    def is_running(self) -> bool:
        return self.tournament.state == pb.TOURNAMENT_STATE_RUNNING

    @property
    def is_over(self) -> bool:
        return self.has_started and not self.is_running

    @property
    def round(self) -> pb.TournamentRound:
        return self.tournament.rounds[-1]

    def entry(self, number: int) -> pb.Entry:
        if not 1 <= number <= len(self.tournament.entries):
            raise not_found("entry")
        entry = self.tournament.entries[number - 1]
        if entry.state == pb.ENTRY_STATE_DELETED:
            raise not_found("entry", reason="entry_deleted")
        return entry

    def line(self, deed: pb.Deed, by: str = "") -> pb.LogLine:
        """Returns a log line for the action, with the pairs that it names as they are now."""
        line = pb.LogLine(by=Player(id=by) if by else None, deed=deed)
        named = (
            deed.admit,
            deed.check_in,
            deed.withdraw,
            deed.delete,
            deed.substitute.entry,
            deed.rename.entry,
        )
        for number in filter(None, named):
            entry, earlier = self.entry(number), deed.rename.round
            line.entries.add(number=number, pair=pair_in_round(entry, earlier) if earlier else entry.pair)
        for result in (deed.result, deed.reopen):
            line.partners.extend(self._partners_in(result))
            for number in filter(None, (*result.entries[:2], *(line.partners if result.entries else ()))):
                line.entries.add(number=number, pair=pair_in_round(self.entry(number), result.round))
        return line

    def _partners_in(self, result: pb.TypedResult) -> list[int]:
        if not self.is_solo or not 1 <= result.round <= len(self.tournament.rounds):
            return []
        games = self.tournament.rounds[result.round - 1].games
        for game in games[result.game - 1 : result.game] if result.game else reversed(games):
            if game.partners and sorted(game.entries) == sorted(result.entries):
                return [game.partners[side_in(game, number)] for number in result.entries]
        return []

    def entries_in(self) -> list[pb.Entry]:
        return [entry for entry in self.tournament.entries if entry.state == pb.ENTRY_STATE_IN]

    def numbers_in(self) -> set[int]:
        return {entry.number for entry in self.entries_in()}

    def seeded(self) -> list[int]:
        """Returns the numbers of those who were there at the start, the best seed first."""
        by_seed = sorted(self.tournament.entries, key=lambda entry: entry.seed)
        return [entry.number for entry in by_seed if entry.seed]

    def open_games(self) -> list[pb.Game]:
        """Returns the undecided games of the round that is being played."""
        if not self.is_running or self.round.state != pb.ROUND_STATE_PLAYING:
            return []
        return [game for game in self.round.games if not game.decision]

    def after(self, seconds: float) -> Timestamp:
        """Returns the time so many seconds from now, by the time scale."""
        return timestamp_at(self.now + seconds * self.time_scale)

    def arrival_deadline(self) -> Timestamp:
        """Returns the time by which players who are called now must have sat down."""
        return self.after(60 * self.settings.no_show_minutes)

    def has_run_out(self, deadline: Timestamp, fair_seconds: float) -> bool:
        """Returns whether a deadline has passed, first extending it after an outage.

        It does not run out until the site has worked for `fair_seconds` without a break.
        """
        if min(self.now, self.uptime.last_worked_at) < seconds_of(deadline) or not self.uptime.seconds:
            return False
        owed = fair_seconds * self.time_scale - self.uptime.seconds
        if owed > 0:
            deadline.CopyFrom(timestamp_at(self.now + owed))
        return owed <= 0

    def is_half_time_gone(self, timed: pb.TournamentRound | pb.LineTable) -> bool:
        """Returns whether under half of a time limit is left.

        A new limit takes new tables and unseats everybody, which a brief outage is not worth.
        """
        half_way = self.after(30 * self.settings.round_minutes)
        return timed.HasField("ends_at") and seconds_of(timed.ends_at) < seconds_of(half_way)

    def put_out_absent(self, number: int) -> None:
        self.entry(number).state = pb.ENTRY_STATE_ABSENT
        self.log.append(self.line(pb.Deed(withdraw=number)))

    def pause_by_itself(self) -> None:
        self.tournament.paused = True
        self.log.append(pb.LogLine(deed=pb.Deed(pause=True)))

    def check_not_over(self) -> None:
        if self.is_over:
            raise RefusedError(ERROR_CODE_TOURNAMENT_OVER, "the tournament is over")


def organiser_ids(tournament: pb.Tournament) -> list[str]:
    """Returns the ids of the organiser and the deputies."""
    return [one.id for one in (tournament.organiser, *tournament.deputies)]


def seconds_of(time: Timestamp) -> float:
    return time.ToMilliseconds() / 1000
