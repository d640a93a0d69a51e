"""openskill's Bradley-Terry model, on Elo's scale."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from openskill.models import BradleyTerryFull

PROVISIONAL_MATCHES = 10

_MODEL = BradleyTerryFull(
    mu=1500,
    sigma=200,
    # A side whose two players are each 400 points better wins ten matches for every one that it loses.
    beta=800 / math.log(10) / math.sqrt(2),
    tau=5,
    # The default slows the fall of sigma, which in a game of this much luck leaves ratings noisy for long.
    gamma=lambda *_: 1.0,
)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    def towards(self, after: "Skill", weight: float) -> "Skill":
        """Returns the skill moved `weight` of the way to `after`, with the match counted in full."""
        return Skill(
            self.mu + weight * (after.mu - self.mu),
            self.sigma + weight * (after.sigma - self.sigma),
            after.matches,
        )


Team: TypeAlias = tuple[Skill, ...]


def after_match(team: Team, opponents: Team, *, won: bool) -> Team:
    return _rate(team, opponents)[0] if won else _rate(opponents, team)[1]


# Each subject of a match asks in turn, and most ask the same.
@lru_cache(maxsize=8)
def _rate(winners: Team, losers: Team) -> list[Team]:
    teams = (winners, losers)
    rated = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma) for skill in team] for team in teams])
    return [
        tuple(Skill(new.mu, new.sigma, old.matches + 1) for old, new in zip(team, news, strict=True))
        for team, news in zip(teams, rated, strict=True)
    ]
