"""A tournament of pure logic, whose organiser and tables the test plays."""

import itertools

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.archive_pb2 import MatchSummary
from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play import gone, lifecycle, organiser_actions, results, settings, staleness
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.results import TableStatus

# 2026-12-25 18:00 in Almaty.
NOW = 1_798_203_600.0
PLAYING = TableStatus(True, set(), (), None)


def refused(code, reason=None):
    return pytest.raises(
        RefusedError, match=f"^{code}:", check=lambda refusal: reason in (None, refusal.error.reason)
    )


def started(format_="SWISS", pairs=4, **chosen):
    harness = TournamentHarness(format_, pairs, **chosen)
    harness.do(start=True)
    return harness


def alone(people, partners="CHANGING", **chosen):
    """Starts a tournament of people who enter alone. Entry 1 is the player `p1`."""
    harness = TournamentHarness(partners=f"PARTNERS_{partners}", **chosen)
    for number in range(1, people + 1):
        harness.enter(f"p{number}")
    harness.do(start=True)
    return harness


def pair(*players):
    return pb.Entry(pair={"players": [{"id": player} for player in players]}).pair


class TournamentHarness:
    def __init__(self, format_="SWISS", pairs=0, **chosen):
        self.tournament = pb.Tournament(id="id", organiser={"id": "boss"}, state=pb.TOURNAMENT_STATE_ENTERING)
        self.event = Event(self.tournament, NOW, map("table{}".format, itertools.count()).__next__)
        chosen = {"name": "Evening", "break_seconds": 0, "max_pairs": 128} | chosen
        settings.set_up(self.event, pb.TournamentSettings(format=f"FORMAT_{format_}", **chosen))
        lifecycle.advance(self.event)
        for number in range(1, pairs + 1):
            self.enter(f"{number}a", f"{number}b", points=2000 - number)

    @property
    def games(self):
        return [game for round_ in self.tournament.rounds for game in round_.games]

    @property
    def meetings(self):
        return [list(game.entries) for game in self.event.round.games]

    @property
    def states(self):
        return [
            pb.EntryState.Name(entry.state).removeprefix("ENTRY_STATE_") for entry in self.tournament.entries
        ]

    @property
    def places(self):
        return [(row.place, row.entry) for row in standings_of(self.tournament)]

    def enter(self, *players, points=0):
        return self._change(
            lambda event: organiser_actions.enter(event, pair(*players), points, players[0]).number
        )

    def leave(self, player):
        self._change(lambda event: organiser_actions.leave(event, player))

    def do(self, by="boss", seen=None, ask_first=False, **deed):
        def carry_out(event):
            staleness.check(event, pb.Deed(**deed), pb.Seen(**seen or {}))
            organiser_actions.apply(event, pb.Deed(**deed), by, ask_first=ask_first)

        self._change(carry_out)

    def lose(self, **who):
        self.event.gone = self.event.gone._replace(**who)
        self.wait(0)

    def wait(self, seconds, statuses=None, late_by=0):
        self.event.now += seconds
        results.read_tables(self.event, statuses or {}, late_by)
        gone.apply(self.event)
        lifecycle.advance(self.event)

    def beats(self, winner, loser, margin=50, round_=None):
        round_ = round_ or len(self.tournament.rounds)
        self.do(result={"round": round_, "entries": [winner, loser], "score": [101 - margin, 101]})

    def play_round(self, choose=min):
        """Ends every open game. `choose` takes a game's two entries, and returns the winner."""
        statuses = {}
        for game in self.event.open_games():
            goat = 1 - list(game.entries).index(choose(game.entries))
            statuses[game.table_id] = ended(
                "PLAYED_OUT", goats=[goat], score=[50 + 51 * (side == goat) for side in (0, 1)]
            )
        self.wait(600, statuses)

    def _change(self, change):
        """Applies a change and, as a transaction would, keeps nothing of one that is refused."""
        before, logged = self.tournament.SerializeToString(), len(self.event.log)
        try:
            outcome = change(self.event)
        except Exception:
            self.tournament.ParseFromString(before)
            del self.event.log[logged:]
            raise
        lifecycle.advance(self.event)
        return outcome


def copy_of(message):
    return type(message).FromString(message.SerializeToString())


def ended(ending, goats=(), score=(0, 0), gone=()):
    seats = [{"bot": "BOT_REASON_AWAY"} if seat in gone else {} for seat in range(4)]
    summary = MatchSummary(outcome={"ending": f"ENDING_{ending}", "goats": goats}, score=score, seats=seats)
    return TableStatus(True, set(), score, summary)


def waiting_for(*sides):
    return TableStatus(False, {seat for seat in range(4) if seat % 2 in sides}, (), None)
