"""A round robin, and its schedule."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import chain, combinations
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.games import NOBODY, Meeting, games_of, in_order
from kozel_lobby.tournaments.play.matching import best_matching
from kozel_lobby.tournaments.play.placings import attendance, ranked, ranking_of, tally

# Planning every round as a matching takes seconds in a larger field.
_MOST_PLANNED_AFRESH = 32
# The weight of one game that is owed.
_DEBT = 10**12

Schedule = tuple[tuple[Meeting, ...], ...]


class RoundRobin(Format):
    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
        apart = _left_early(tournament) if ranking_of(tournament) == pb.RANKING_FIDE else set()
        rows = ranked(
            tally(tournament, apart=apart), lambda row: (row.wins, row.head_to_head, row.difference)
        )
        return rows + [pb.Placing(entry=entry, apart=True) for entry in sorted(apart)]

    def next_games(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
        for meetings in _rounds_to_come(event):
            byes = ((entry, NOBODY) for entry in sorted(event.numbers_in().difference(*meetings)))
            return [pb.Game(entries=meeting) for meeting in (*meetings, *byes)]
        return []

    def rounds_planned(self, event: Event) -> int:
        return len(event.tournament.rounds) + len(_rounds_to_come(event))


def _left_early(tournament: pb.Tournament) -> set[int]:
    """Returns those who left before half their games."""
    field = {entry for game in games_of(tournament) for entry in game.entries} - {NOBODY}
    gone = {entry.number for entry in tournament.entries if entry.state != pb.ENTRY_STATE_IN}
    came, _ = attendance(tournament)
    return {entry for entry in field & gone if 2 * came[entry] < len(field) - 1}


def _rounds_to_come(event: Event) -> Schedule:
    """Returns the rounds that are left until everybody has met.

    A pair that has gone keeps its meetings and forfeits them, so that all who stay have the same opponents.
    """
    tournament, seeded, playing = event.tournament, tuple(event.seeded()), event.numbers_in()
    if len(playing) < 2:
        return ()
    met = {in_order(game.entries) for game in games_of(tournament)}
    field = {*seeded, *playing}.union(*met) - {NOBODY}
    due = {meeting for meeting in combinations(sorted(field), 2) if not playing.isdisjoint(meeting)}
    return _schedule(len(tournament.rounds), seeded, frozenset(due - met), len(field) <= _MOST_PLANNED_AFRESH)


@lru_cache(maxsize=16)
def _schedule(number: int, seeded: tuple[int, ...], due: frozenset[Meeting], is_small: bool) -> Schedule:
    """Plans by the circle method, unless a latecomer or a pair that is back is owed games outside it."""
    circle, turns = _circle(seeded)
    owed, schedule = set(due), list[tuple[Meeting, ...]]()
    is_in_circle = False
    while owed:
        turn = number + len(schedule)
        meetings = [one for one in circle[turn] if in_order(one) in owed] if turn < len(circle) else []
        is_in_circle = is_in_circle or all(turns.get(meeting, -1) >= turn for meeting in owed)
        if not (is_in_circle and meetings):
            meetings = _filled_up([] if is_small else meetings, owed)
        owed.difference_update(map(in_order, meetings))
        schedule.append(tuple(meetings))
    return tuple(schedule)


def _filled_up(meetings: list[Meeting], owed: Set[Meeting]) -> list[Meeting]:
    """Adds owed meetings to a round, first for those who are owed most, to keep the tournament short."""
    busy = set(chain(*meetings))
    possible = sorted(filter(busy.isdisjoint, owed))
    if not possible:
        return meetings
    debts = Counter(chain(*possible))
    # Seeded random weights leave no ties, so that every replica plans the same rounds.
    chance = Random(0)
    weights = {
        (one, other): _DEBT * (debts[one] + debts[other]) + chance.randrange(_DEBT // 1000)
        for one, other in possible
    }
    return meetings + best_matching(weights)


@lru_cache(maxsize=16)
def _circle(seeded: tuple[int, ...]) -> tuple[list[list[Meeting]], dict[Meeting, int]]:
    """Returns the circle method's rounds, and the round of each meeting."""
    if not seeded:
        return [], {}
    fixed, *ring = [NOBODY] * (len(seeded) % 2) + list(seeded)
    orders = ([fixed, *ring[turn:], *ring[:turn]] for turn in range(len(ring)))
    circle = [[(order[place], order[-1 - place]) for place in range(len(order) // 2)] for order in orders]
    return circle, {in_order(meeting): turn for turn, meetings in enumerate(circle) for meeting in meetings}
