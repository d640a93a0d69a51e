"""Ratings as a fold over the rated matches. It has no I/O, and no clock but each match's `finished_at`."""

from dataclasses import dataclass, field
from datetime import UTC
from typing import NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.rating_pb2 import VERDICT_LEFT, VERDICT_SPARED, VERDICT_WON, RatingChange
from kozel_rating.archive.sides import Side, sides_of
from kozel_rating.ratings.repeats import NOTICEABLE, RecentWins, weight_after
from kozel_rating.ratings.skill import Skill, Team, after_match
from kozel_rating.ratings.verdicts import verdicts_of


class Subject(NamedTuple):
    id: str
    variant: str
    is_pair: bool


class Victory(NamedTuple):
    winner_id: str
    loser_id: str
    variant: str


@dataclass
class State:
    """It need hold only what `subjects_in` and `victories_in` name. Whoever is missing is new."""

    skills: dict[Subject, Skill] = field(default_factory=dict)
    recent_wins: dict[Victory, RecentWins] = field(default_factory=dict)


def subjects_in(summary: MatchSummary) -> list[Subject]:
    variant = summary.rules.variant
    return [Subject(id_, variant, id_ == side.pair) for side in sides_of(summary) for id_ in side.subjects]


def victories_in(summary: MatchSummary) -> list[Victory]:
    sides = sides_of(summary)
    winners = [player for side in sides if not side.is_goat for player in side.players]
    losers = [player for side in sides if side.is_goat for player in side.players]
    return [Victory(winner, loser, summary.rules.variant) for winner in winners for loser in losers]


def rate(state: State, summary: MatchSummary) -> list[RatingChange]:
    """Moves the state on by one match, which `can_be_rated`."""
    sides = sides_of(summary)
    verdicts = verdicts_of(summary, sides)
    subjects = {subject.id: subject for subject in subjects_in(summary)}
    before = {id_: state.skills.get(subject, Skill()) for id_, subject in subjects.items()}
    weight = _count_victories(state, summary)
    changes = []
    for side, opponents in (sides, sides[::-1]):
        for id_ in filter(verdicts.__contains__, side.subjects):
            verdict, after, share = verdicts[id_], before[id_], 1.0
            if verdict != VERDICT_SPARED:
                share = 1 if verdict == VERDICT_LEFT else weight
                as_pair = id_ == side.pair
                team = after_match(
                    _team(side, before, as_pair),
                    _team(opponents, before, as_pair),
                    won=verdict == VERDICT_WON,
                )
                after = before[id_].towards(team[0 if as_pair else side.players.index(id_)], share)
                state.skills[subjects[id_]] = after
            changes.append(
                RatingChange(
                    subject_id=id_,
                    verdict=verdict,
                    before=before[id_].points,
                    after=after.points,
                    repeated=share < NOTICEABLE,
                )
            )
    return changes


def _team(side: Side, skills: dict[str, Skill], as_pair: bool) -> Team:
    """A pair plays as two copies of itself, which keeps pairs and players on one scale."""
    return tuple(skills[side.pair if as_pair and side.pair else player] for player in side.players)


def _count_victories(state: State, summary: MatchSummary) -> float:
    """Returns the weight that those before them leave to this match."""
    now = summary.finished_at.ToDatetime(UTC)
    earlier = {key: state.recent_wins.get(key, RecentWins(0, now)) for key in victories_in(summary)}
    state.recent_wins.update({key: wins.and_one(now) for key, wins in earlier.items()})
    return weight_after(list(earlier.values()), now)
