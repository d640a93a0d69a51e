"""Who partners whom when partners change each round. Those in no partnership sit out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random

from kozel_lobby.tournaments.play.games import Meeting, in_order
from kozel_lobby.tournaments.play.matching import cheapest_matching

# Two people, the lesser number first.
Partnership = Meeting

# With this many at the tables, each is new to half of the others even in round 20, and then a round without a
# repeat always exists (Dirac's theorem). So nothing needs planning.
_ALWAYS_ENOUGH = 40
# The search gives up after this many steps, which take under a tenth of a second.
_MOST_STEPS = 10_000
_MOST_STEPS_IN_A_ROUND = 300


def planned_rounds(people: Sequence[int]) -> Iterator[list[Partnership]]:
    """Yields as many rounds without a repeated partner as there can be, with sitting out in turn.

    All partnerships are put in an order in which any that are near enough to fall into one round have nobody
    in common, and in which nobody is ever two games ahead of another.
    """
    count = len(people)
    order = _walecki_order(count) if count % 2 else _circle_order(count)
    size = count // 4 * 2
    while len(places := list(islice(order, size))) == size:
        yield [in_order((people[one], people[other])) for one, other in places]


def next_round(
    rests: Mapping[int, int],
    had: Counter[Partnership],
    rounds: int,
    generator: Random,
    posted: Sequence[Partnership],
) -> list[Partnership]:
    """Returns a round for a field that has changed, so that no plan fits it any longer.

    `rests` has everybody, with the turns that each has sat out. It looks for the longest run, of up to
    `rounds`, in which nobody has a partner once too often, and returns the first round of that. It tries
    first to keep the partnerships that were `posted` for this round.
    """
    people = sorted(rests)
    search = _Search(people, had, generator, posted)
    rounds = 1 if len(people) >= _ALWAYS_ENOUGH else rounds
    if run := search.longest_run([rests[one] for one in people], rounds):
        return [(people[one], people[other]) for one, other in run[0]]
    return _fewest_repeats(rests, had, generator)


def _circle_order(count: int) -> Iterator[Meeting]:
    ring = count - 1
    for turn in range(ring):
        yield turn, ring
        yield from (((turn + step) % ring, (turn - step) % ring) for step in range(1, count // 2))


def _walecki_order(count: int) -> Iterator[Meeting]:
    """Takes every second link of each of Walecki's cycles, going twice round it."""
    ring = count - 1
    for turn in range(ring // 2):
        zigzag = ((turn + (step + 1) // 2 * (1 if step % 2 else -1)) % ring for step in range(ring))
        cycle = [ring, *zigzag]
        yield from ((cycle[2 * link % count], cycle[(2 * link + 1) % count]) for link in range(count))


class _Search:
    """Draws round after round at random, and starts again when it is stuck. A set of people is a bit mask."""

    def __init__(
        self,
        people: Sequence[int],
        had: Counter[Partnership],
        generator: Random,
        posted: Sequence[Partnership],
    ) -> None:
        self._count, self._generator = len(people), generator
        least = min(had[two] for two in combinations(people, 2))
        self._new_to = [
            sum(
                1 << place
                for place, other in enumerate(people)
                if other != one and had[in_order((one, other))] == least
            )
            for one in people
        ]
        self._posted = {
            people.index(one): people.index(other) for two in posted for one, other in (two, two[::-1])
        }
        self._kept: Mapping[int, int] = {}
        self._steps = self._round_ends_at = 0

    def longest_run(self, rests: Sequence[int], rounds: int) -> list[list[Meeting]]:
        rounds = min(rounds, sum(new.bit_count() for new in self._new_to) // (self._count // 4 * 4))
        best: list[list[Meeting]] = []
        while len(best) < rounds and self._steps < _MOST_STEPS:
            best = max(best, self._run(list(rests), rounds), key=len)
        return best

    def _run(self, rests: list[int], rounds: int) -> list[list[Meeting]]:
        new_to, run = self._new_to[:], list[list[Meeting]]()
        everybody, left_over = range(self._count), self._count % 4
        while len(run) < rounds:
            level = sorted(rests)[left_over - 1] if left_over else -1
            must_rest = sum(1 << one for one in everybody if rests[one] < level)
            may_rest = sum(1 << one for one in everybody if rests[one] == level)
            self._round_ends_at = self._steps + _MOST_STEPS_IN_A_ROUND
            self._kept = {} if run or self._steps > _MOST_STEPS // 4 else self._posted
            free = (1 << self._count) - 1 - must_rest
            found = self._pair_up(new_to, free, may_rest, left_over - must_rest.bit_count())
            if found is None:
                break
            run.append(found)
            for one, other in found:
                new_to[one] ^= 1 << other
                new_to[other] ^= 1 << one
            for one in set(everybody).difference(*found):
                rests[one] += 1
        return run

    def _pair_up(self, new_to: list[int], free: int, may_rest: int, to_rest: int) -> list[Meeting] | None:
        self._steps += 1
        if not free:
            return None if to_rest else []
        if self._steps > self._round_ends_at or (free & may_rest).bit_count() < to_rest:
            return None
        people = [one for one in range(self._count) if free >> one & 1]
        one = min(people, key=lambda one: (new_to[one] & free).bit_count())
        choices = [other for other in people if new_to[one] >> other & 1]
        if to_rest and may_rest >> one & 1:
            choices.append(one)
        self._generator.shuffle(choices)
        if kept := self._kept:
            choices.sort(
                key=lambda other: (kept.get(one) != other, other in kept and free >> kept[other] & 1)
            )
        for other in choices:
            rest = self._pair_up(new_to, free & ~(1 << one | 1 << other), may_rest, to_rest - (one == other))
            if rest is not None:
                return rest if one == other else [in_order((one, other)), *rest]
        return None


def _fewest_repeats(
    rests: Mapping[int, int], had: Counter[Partnership], generator: Random
) -> list[Partnership]:
    """Returns the best single round. Each place on the bench is a negative number to be matched with."""
    people = sorted(rests)
    repeat = 100 * len(people)
    turn = repeat * len(people) * (1 + max(had.values(), default=0)) ** 2
    costs = {two: repeat * had[two] ** 2 + generator.randrange(100) for two in combinations(people, 2)}
    costs |= {(-1 - bench, one): turn * rests[one] for bench in range(len(people) % 4) for one in people}
    return [two for two in cheapest_matching(costs) if two[0] > 0]
