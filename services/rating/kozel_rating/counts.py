"""What a match adds to profiles. These go by the score sheet, whoever left."""

from itertools import permutations
from typing import NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating.sides import sides_of


class Tally(NamedTuple):
    subject_id: str
    wins: int
    goats: int
    fish: int


class Meeting(NamedTuple):
    subject_id: str
    opponent_id: str
    opponent_is_pair: bool
    matches: int
    wins: int


def is_counted(summary: MatchSummary) -> bool:
    return bool(summary.outcome.goats) and not summary.practice


def tallies_of(summary: MatchSummary) -> list[Tally]:
    tallies = []
    for side in sides_of(summary):
        fish = dict.fromkeys(side.subjects, 0)
        for number, (seat, conduct) in enumerate(zip(summary.seats, summary.conduct, strict=False)):
            if number in side.seats:
                for subject in filter(None, (seat.player.id, side.pair)):
                    fish[subject] += conduct.fish
        tallies += [Tally(id_, int(not side.is_goat), int(side.is_goat), fish[id_]) for id_ in fish]
    return tallies


def meetings_of(summary: MatchSummary) -> list[Meeting]:
    """A pair also meets each opposing player, whom its page tells how they have done against it."""
    return [
        Meeting(subject, opponent, opponent == other.pair, 1, int(other.is_goat))
        for side, other in permutations(sides_of(summary), 2)
        if side.is_goat != other.is_goat
        for subject in side.subjects
        for opponent in (other.subjects if subject == side.pair else other.players)
    ]
