"""A round's games: who sits out, who partners whom, and who faces whom."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import chain, combinations, islice, product
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import (
    NOBODY,
    Meeting,
    entries_of,
    games_of,
    in_order,
    is_forfeit,
    is_table,
    side_of,
)
from kozel_lobby.tournaments.play.matching import best_matching
from kozel_lobby.tournaments.play.solo import partner_plan
from kozel_lobby.tournaments.play.solo.partner_plan import Partnership
from kozel_lobby.tournaments.play.swiss import pair_swiss

Table = tuple[Partnership, Partnership]


def seed(event: Event, draw: int, posted: Sequence[pb.Game]) -> None:
    """Gives those who start their places in the plan, by chance. Partners who were `posted` stay together."""
    people = [entry.number for entry in event.entries_in()]
    Random(f"{event.tournament.id}/{draw}").shuffle(people)
    for entry in event.tournament.entries:
        entry.seed = 0
        if not posted:
            entry.drawn_partner = NOBODY
    line = dict.fromkeys(chain(*_partnerships_in(posted, set(people)), people))
    everywhere = range(1, len(people) + 1)
    places = dict.fromkeys(chain(*next(partner_plan.planned_rounds(everywhere)), everywhere))
    for number, place in zip(line, places, strict=True):
        event.entry(number).seed = place


def next_games(event: Event, draw: int, rounds: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
    """Returns the tables, and then a game for each who sits out. `rounds` are left, counting this one.

    People may be on their way to the tables that were `posted`, so it keeps what it can of those.
    """
    tournament = event.tournament
    generator = Random(f"{tournament.id}/{len(tournament.rounds)}/{draw}")
    rests = turns_sat_out(tournament, event.numbers_in())
    if event.settings.partners == pb.PARTNERS_DRAWN:
        tables = _drawn_tables(event, rests, rounds, generator, posted)
    else:
        partnerships = _new_partners(tournament, rests, rounds, generator, posted)
        tables = _facing(tournament, partnerships, generator, posted)
    tables = _numbered_as(posted, tables)
    games = [pb.Game(entries=(one[0], other[0]), partners=(one[1], other[1])) for one, other in tables]
    resting = set(rests).difference(*map(entries_of, games))
    return games + [pb.Game(entries=(one, NOBODY)) for one in sorted(resting)]


def turns_sat_out(tournament: pb.Tournament, people: Set[int]) -> dict[int, int]:
    """Returns how many turns each has sat out.

    Whoever has missed a game, by coming late or through a forfeit, goes to the back of the line.
    """
    rests = dict.fromkeys(range(1, len(tournament.entries) + 1), 0)
    for round_ in tournament.rounds:
        here = set[int]()
        for game in round_.games:
            if not is_forfeit(game):
                here.update(entries_of(game))
                if not is_table(game) and game.entries[0]:
                    rests[game.entries[0]] += 1
        least = min((rests[one] for one in here), default=-1)
        for one in rests.keys() - here:
            rests[one] = max(rests[one], least + 1)
    return {one: rests[one] for one in sorted(people)}


def draw_partners(event: Event, generator: Random) -> list[Partnership]:
    """Draws a partner for all who are in and have none, or whose own has left, and returns the pairs."""
    people = {entry.number: entry for entry in event.entries_in()}
    single = [entry for entry in people.values() if entry.drawn_partner not in people]
    generator.shuffle(single)
    for one, other in zip(single[::2], single[1::2], strict=False):
        for entry in event.tournament.entries:
            if entry.drawn_partner in (one.number, other.number):
                entry.drawn_partner = NOBODY
        one.drawn_partner, other.drawn_partner = other.number, one.number
    partners = {number: entry.drawn_partner for number, entry in people.items()}
    return [(one, other) for one, other in partners.items() if one < other and other in people]


def _partnerships_in(games: Sequence[pb.Game], people: Set[int]) -> list[Partnership]:
    sides = (side_of(game, side) for game in games if is_table(game) for side in (0, 1))
    return [in_order(two) for two in sides if people >= set(two)]


def _numbered_as(posted: Sequence[pb.Game], tables: Sequence[Table]) -> list[Table]:
    """Gives a posted table's number to the table that has most of its people."""
    numbered: dict[int, Table] = {}
    left = list(tables)
    for shared in (3, 2):
        for place, game in enumerate(posted[: len(tables)]):
            four = set(entries_of(game))
            alike = (table for table in left if len(four.intersection(chain(*table))) >= shared)
            if place not in numbered and (table := next(alike, None)):
                numbered[place] = table
                left.remove(table)
    return [numbered.get(place) or left.pop(0) for place in range(len(tables))]


def _new_partners(
    tournament: pb.Tournament,
    rests: Mapping[int, int],
    rounds: int,
    generator: Random,
    posted: Sequence[pb.Game],
) -> list[Partnership]:
    past = [
        {in_order(side_of(game, side)) for game in round_.games if is_table(game) for side in (0, 1)}
        for round_ in tournament.rounds
    ]
    seeds = {entry.number: entry.seed for entry in tournament.entries if entry.seed}
    if seeds.keys() == rests.keys():
        plan = list(islice(partner_plan.planned_rounds(sorted(seeds, key=seeds.__getitem__)), len(past) + 1))
        if [set(partnerships) for partnerships in plan[:-1]] == past:
            return plan[-1]
    had = Counter(two for partnerships in past for two in partnerships)
    return partner_plan.next_round(rests, had, rounds, generator, _partnerships_in(posted, rests.keys()))


def _facing(
    tournament: pb.Tournament,
    partnerships: Sequence[Partnership],
    generator: Random,
    posted: Sequence[pb.Game],
) -> list[Table]:
    """Seats the partnerships so that people face those whom they have faced least."""
    faced = Counter(
        in_order(two) for game in games_of(tournament) for two in product(side_of(game, 0), side_of(game, 1))
    )
    chance = 100
    costs = {
        (one, other): generator.randrange(chance)
        + chance * len(partnerships) * sum(faced[in_order(two)] ** 2 for two in product(ours, theirs))
        for (one, ours), (other, theirs) in combinations(enumerate(partnerships), 2)
    }
    most, kept = max(costs.values()) + 1, {frozenset(entries_of(game)) for game in posted}
    weights = {
        (one, other): most - cost + 2 * most * ({*partnerships[one], *partnerships[other]} in kept)
        for (one, other), cost in costs.items()
    }
    meetings = best_matching(weights)
    # Otherwise the first of the plan would sit at table 1 all evening.
    generator.shuffle(meetings)
    return [(partnerships[one], partnerships[other]) for one, other in meetings]


def _drawn_tables(
    event: Event, rests: Mapping[int, int], rounds: int, generator: Random, posted: Sequence[pb.Game]
) -> list[Table]:
    """Pairs the drawn pairs as a Swiss does. Each is known by the lesser of its two numbers."""
    pairs = draw_partners(event, generator)
    seated = {one for game in posted if is_table(game) for one in entries_of(game)}
    sides = _sides_that_play(pairs, rests, generator, seated)
    pair_of = {one: pair[0] for pair in pairs for one in pair}

    def pairs_in(game: pb.Game) -> Meeting:
        one, other = (max(pair_of.get(entry, NOBODY) for entry in side_of(game, side)) for side in (0, 1))
        return one, other

    wins, met = Counter[int](), Counter[frozenset[int]]()
    for game in filter(is_table, games_of(event.tournament)):
        two = pairs_in(game)
        met[frozenset(two)] += 1
        wins.update(pair for pair, entry in zip(two, game.entries, strict=True) if entry == game.winner)
    rounds_after = rounds - 1 if len(sides) == len(pairs) else 0
    kept: list[Meeting] = []
    for two in map(pairs_in, filter(is_table, posted)):
        if len((sides.keys() & two).difference(*kept)) == 2:
            kept.append(two)
    meetings = pair_swiss(
        {pair: wins[pair] for pair in sides}, met, generator, rounds_after=rounds_after, kept=kept
    )
    return [(sides[one], sides[other]) for one, other in meetings]


def _sides_that_play(
    pairs: Sequence[Partnership], rests: Mapping[int, int], generator: Random, seated: set[int]
) -> dict[int, Partnership]:
    """Rests a pair if their number is odd. An odd person rests, or stands in for one whose turn it is."""
    spare = next(iter(set(rests).difference(*pairs)), NOBODY)
    partner = {spare: spare} | dict(pairs) | {other: one for one, other in pairs}
    shuffled = sorted(generator.sample(pairs, len(pairs)), key=seated.issuperset)
    resting: Sequence[int] = ()
    if len(pairs) % 2:
        resting = min(shuffled, key=lambda pair: rests[pair[0]] + rests[pair[1]])
    alone = NOBODY
    if spare:
        # One whose partner has had a turn goes first, and the odd person next, which leaves whole pairs due.
        people = [spare, *(one for pair in shuffled if pair != resting for one in pair)]
        alone = min(people, key=lambda one: (rests[one], rests[one] - rests[partner[one]]))
    return {
        one: (spare, other) if one == alone else (one, spare) if other == alone else (one, other)
        for one, other in pairs
        if (one, other) != resting
    }
