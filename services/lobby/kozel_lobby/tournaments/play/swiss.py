"""A Swiss. Each round is a maximum-weight matching."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.games import NOBODY, Meeting, games_of, is_forfeit
from kozel_lobby.tournaments.play.look_ahead import LARGEST_FIELD, LookAhead
from kozel_lobby.tournaments.play.matching import cheapest_matching
from kozel_lobby.tournaments.play.placings import ranked, tally

# Each of these outweighs any sum of the next: a repeat or a second bye, a bye after a win by forfeit, a gap
# in wins, and chance.
_REPEAT, _BYE_AFTER_FORFEIT, _GAP, _CHANCE = 10**15, 10**12, 10**6, 1000
# Matching everybody with everybody takes seconds in a large field, so each is first offered only this many of
# those next to it in the standings.
_NEIGHBOURS = 24


class Swiss(Format):
    pairs_by_wins = True

    def standings(self, tournament: pb.Tournament) -> list[pb.Placing]:
        rows = tally(tournament, bye_wins=True)
        return ranked(rows, lambda row: (row.wins, row.buchholz, row.difference))

    def next_games(self, event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
        tournament, playing = event.tournament, event.numbers_in()
        number = len(tournament.rounds)
        if len(playing) < 2 or number >= self.rounds_planned(event):
            return []
        wins = {row.entry: row.wins for row in tally(tournament, bye_wins=True)}
        meetings = pair_swiss(
            {entry: wins.get(entry, 0) for entry in sorted(playing)},
            Counter(frozenset(game.entries) for game in games_of(tournament)),
            Random(f"{tournament.id}/{number}/{draw}"),
            won_by_forfeit={game.winner for game in games_of(tournament) if is_forfeit(game)},
            rounds_after=self.rounds_planned(event) - number - 1,
            kept=[(game.entries[0], game.entries[1]) for game in posted if playing.issuperset(game.entries)],
        )
        return [pb.Game(entries=meeting) for meeting in meetings]

    def rounds_planned(self, event: Event) -> int:
        usual = (len(event.seeded()) - 1).bit_length()
        return max(len(event.tournament.rounds), event.settings.rounds or usual)


def pair_swiss(
    wins: Mapping[int, int],
    met: Counter[frozenset[int]],
    generator: Random,
    *,
    won_by_forfeit: Set[int] = frozenset(),
    rounds_after: int = 0,
    kept: Sequence[Meeting] = (),
) -> list[Meeting]:
    """Returns a round's meetings, with the top table first and a bye last.

    `met` counts past meetings, a bye being one with NOBODY. Meetings are `kept` unless that makes a repeat,
    now or later, or gives a bye to one that `won_by_forfeit`.
    """
    field = sorted(wins, key=lambda entry: (-wins[entry], generator.random()))
    scores = dict(wins)
    if len(field) % 2:
        field.append(NOBODY)
        scores[NOBODY] = min(wins.values()) - 1
    places = {entry: place for place, entry in enumerate(field)}

    def penalty(meeting: Meeting) -> int:
        is_bye_after_forfeit = meeting[1] == NOBODY and meeting[0] in won_by_forfeit
        return _REPEAT * met[frozenset(meeting)] ** 2 + _BYE_AFTER_FORFEIT * is_bye_after_forfeit

    def costs_within(among: Sequence[int], reach: int) -> dict[Meeting, int]:
        return {
            (one, other): penalty((one, other))
            + _GAP * (scores[one] - scores[other]) ** 2
            + generator.randrange(_CHANCE)
            for place, one in enumerate(among)
            for other in among[place + 1 : place + 1 + reach]
        }

    def pair_up(among: Sequence[int]) -> list[Meeting]:
        meetings = cheapest_matching(costs_within(among, _NEIGHBOURS))
        if len(among) > _NEIGHBOURS + 1 and any(map(penalty, meetings)):
            meetings = cheapest_matching(costs_within(among, len(among)))
        return meetings

    def in_order(meetings: list[Meeting]) -> list[Meeting]:
        return sorted(meetings, key=lambda meeting: (NOBODY in meeting, places[meeting[0]]))

    taken = {entry for meeting in kept for entry in meeting}
    rest = pair_up([entry for entry in field if entry not in taken])
    meetings = [*kept, *in_order(rest)]
    if kept and any(map(penalty, rest)):
        meetings = in_order(pair_up(field))
    if rounds_after and len(field) <= LARGEST_FIELD:
        costs = costs_within(field, len(field))
        unplayed = {meeting: cost for meeting, cost in costs.items() if not met[frozenset(meeting)]}
        if safer := _safer_than(meetings, field, unplayed, rounds_after):
            return in_order(safer)
    return meetings


def _safer_than(
    meetings: list[Meeting], field: Sequence[int], unplayed: Mapping[Meeting, int], rounds_after: int
) -> list[Meeting] | None:
    """Returns the cheapest round that puts a rematch off for longer than `meetings` do, if any."""
    chosen = [meeting if meeting in unplayed else (meeting[1], meeting[0]) for meeting in meetings]
    for rounds in range(min(rounds_after, LookAhead(field, unplayed.keys()).most_rounds() - 1), 0, -1):
        ahead = LookAhead(field, unplayed.keys())
        if ahead.can_follow(chosen, rounds):
            return None
        for other in sorted(ahead.rounds(), key=lambda round_: sum(map(unplayed.__getitem__, round_))):
            if ahead.can_follow(other, rounds):
                return other
    return None
